import { panes } from "../panes";
import type { PaneId } from "../state/layout";
import { declared$, keymap$ } from "./bindings";
import type { Command } from "./command";
import { drillCommands } from "./definitions/drills";
import { generalCommands } from "./definitions/general";
import { layoutCommands } from "./definitions/layouts";
import { moveCommands } from "./definitions/move";
import { paneCommands } from "./definitions/panes";
import { tokenCommands } from "./definitions/tokens";
import { tradeCommands } from "./definitions/trade";
import { walletCommands } from "./definitions/wallets";
import { lineCommand } from "./order-line/saved-lines";

/** A pane's command with a condition waits for that pane, unless it has its own account of when it applies. */
function inPane(pane: PaneId, command: Command): Command {
  return command.when && !command.unavailable ? Object.assign(command, { pane: command.pane ?? pane }) : command;
}

const commands: readonly Command[] = [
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

export function declareCommands(): void {
  declared$.set([...commands, ...keymap$.peek().lines.map(lineCommand)]);
}

// Before the first render, so that every pane is drawn with its keys.
declareCommands();
