import { panes } from ".";
import type { Command } from "../commands/command";
import { drillCommands } from "../commands/definitions/drills";
import { generalCommands } from "../commands/definitions/general";
import { layoutCommands } from "./workspace/layout-commands";
import { moveCommands } from "./workspace/move-commands";
import { paneCommands } from "./workspace/pane-commands";
import { tokenCommands } from "./tokens/search-commands";
import { tradeCommands } from "../commands/definitions/trade";
import { walletCommands } from "../commands/definitions/wallets";
import { presetCommands } from "../commands/definitions/presets";

/** Every command, in the order that help and the palette list them. */
export const builtInCommands: readonly Command[] = [
  ...tradeCommands,
  ...tokenCommands,
  ...moveCommands,
  ...paneCommands,
  ...walletCommands,
  ...presetCommands,
  ...panes.flatMap((pane) => pane.commands ?? []),
  ...layoutCommands,
  ...drillCommands,
  ...generalCommands,
];
