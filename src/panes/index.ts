import type { PaneId } from "../state/layout";
import { automationsPane } from "./automations";
import { feedPane } from "./feed";
import { ordersPane } from "./orders";
import type { Pane } from "./pane";
import { positionsPane } from "./positions";
import { tokensPane } from "./tokens";

export const panes: readonly Pane[] = [feedPane, tokensPane, positionsPane, ordersPane, automationsPane];

export const paneById = (id: PaneId): Pane => panes.find((pane) => pane.id === id) ?? feedPane;
