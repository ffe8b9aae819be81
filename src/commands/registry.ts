import { panes } from "../panes";
import { declared$ } from "./bindings";
import type { Command } from "./command";
import { generalCommands } from "./definitions/general";
import { layoutCommands } from "./definitions/layouts";
import { moveCommands } from "./definitions/move";
import { paneCommands } from "./definitions/panes";
import { tokenCommands } from "./definitions/tokens";
import { tradeCommands } from "./definitions/trade";
import { walletCommands } from "./definitions/wallets";

export const commands: readonly Command[] = [
  ...tradeCommands,
  ...tokenCommands,
  ...moveCommands,
  ...paneCommands,
  ...walletCommands,
  ...panes.flatMap((pane) => pane.commands ?? []),
  ...layoutCommands,
  ...generalCommands,
];

declared$.set(commands);

export { keysOf } from "./bindings";
