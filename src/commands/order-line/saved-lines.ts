import { shortAddress } from "../../../protocol/solana/address";
import { addressesIn } from "../../../protocol/text/addresses";
import { settings$ } from "../../state/account";
import { currentTarget } from "../../state/trading/target";
import type { Command } from "../command";
import { type Keymap, lineId, type SavedLine } from "../keymap/keymap";
import { savedLineCommands$ } from "../registry";
import { lineRunner, runLine } from "./line-keys";

export const shortLine = (line: string): string =>
  addressesIn(line).reduce((text, address) => text.replace(address, shortAddress(address)), line);

export function lineCommand(saved: SavedLine): Command {
  return {
    id: lineId(saved),
    title: shortLine(saved.line),
    group: "Trade",
    keys: [saved.key],
    hint: shortLine(saved.line),
    line: () => saved.line,
    when: () => settings$.get() !== null && (currentTarget() !== undefined || (lineRunner()?.namesCoin(saved) ?? true)),
    unavailable: () => "Put the cursor on a coin in Tokens or Positions first.",
    run: () => runLine(saved),
  };
}

export function registerSavedLines({ lines }: Keymap): void {
  // Starts the fetch.
  lineRunner();
  savedLineCommands$.set(lines.map(lineCommand));
}
