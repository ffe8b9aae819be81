import { mergeFields, mergeLists } from "../../state/merge";
import { DEFAULT_KEYMAP, type Keymap, lineId, type SavedLine } from "./keymap";
import { readKeymap } from "./read-keymap";

/** The stored keymap, with the keys and lines in which `mine` differs from `base`. */
export function mergeKeymap(base: Keymap, mine: Keymap, storedText: string | null): Keymap {
  const stored = storedText === null ? DEFAULT_KEYMAP : readKeymap(storedText).value;
  if (!stored) throw new Error("Your stored keymap is damaged, so it has been left as it is.");
  // A line is merged whole, so that one browser's text never gets another's wallet.
  const entries = ({ lines }: Keymap): { line: SavedLine }[] => lines.map((line) => ({ line }));
  const lines = mergeLists({ base: entries(base), mine: entries(mine), stored: entries(stored) }, ({ line }) =>
    lineId(line),
  );
  return {
    version: mine.version,
    keys: mergeFields({ base: base.keys, mine: mine.keys, stored: stored.keys }),
    lines: lines.map(({ line }) => line),
  };
}
