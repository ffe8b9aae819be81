export interface SavedLine {
  key: string;
  line: string;
  /** The wallet that the line's "w2" meant when it was saved. */
  walletId?: string | null;
  /** Likewise for "w1-3" or "all wallets". */
  walletIds?: string[];
  /** Set if the line's "p2" meant a preset, and not a coin with that ticker. */
  preset?: number;
}

export interface Keymap {
  version: number;
  /** Only the commands whose keys differ from the default. */
  keys: Record<string, string[]>;
  lines: SavedLine[];
}

export const DEFAULT_KEYMAP: Keymap = { version: 1, keys: {}, lines: [] };

export const lineId = ({ key }: SavedLine): string => `line.${key}`;
