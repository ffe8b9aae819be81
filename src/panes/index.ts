import type { PaneId } from "../ui/focus";
import { automationsPane } from "./automations";
import { developerPane } from "./developer";
import { feedPane } from "./feed";
import { chartPane } from "./chart";
import { walletsPane } from "./wallets";
import { settingsPane } from "./settings";
import { messagesPane } from "./messages";
import { ordersPane } from "./orders";
import type { Pane } from "./pane";
import { positionsPane } from "./positions";
import { researchPane } from "./research";
import { sourcesPane } from "./sources";
import { tokensPane } from "./tokens";
import { journalPane } from "./journal";

/** Every pane, in the order that help and the palette list them. */
export const panes: readonly Pane[] = [
  feedPane,
  tokensPane,
  chartPane,
  developerPane,
  positionsPane,
  ordersPane,
  journalPane,
  researchPane,
  automationsPane,
  walletsPane,
  settingsPane,
  messagesPane,
  sourcesPane,
];

export const paneIds = panes.map(({ id }) => id);
export const paneById = (id: PaneId): Pane => panes.find((pane) => pane.id === id) ?? feedPane;
