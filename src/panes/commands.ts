import type { PaneId } from "../ui/focus";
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

/**
 * A pane's conditional command applies only while that pane is focused, unless it has its own `unavailable` message.
 */
function inPane(pane: PaneId, command: Command): Command {
  return command.when && !command.unavailable ? Object.assign(command, { pane: command.pane ?? pane }) : command;
}

/** Every command, in the order that help and the palette list them. */
export const builtInCommands: readonly Command[] = [
  ...tradeCommands,
  ...tokenCommands.map((command) => (command.id === "tokens.searchPost" ? inPane("feed", command) : command)),
  ...moveCommands,
  ...paneCommands,
  ...walletCommands,
  ...panes.flatMap((pane) => (pane.commands ?? []).map((command) => inPane(pane.id, command))),
  ...layoutCommands,
  ...drillCommands,
  ...generalCommands,
];
