import type { CoinState } from "../coins/coin-state";

/** The coins that one viewer wants left out of the live lists and of posts' coins. */
export interface Hiding {
  /** Viewers with the same key can share an answer. */
  key: string;
  hides(coin: CoinState): boolean;
}

export const NOTHING_HIDDEN: Hiding = { key: "", hides: () => false };
