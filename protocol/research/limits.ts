/** With fewer trades than this, an author has a count and no score, and a grid has no best cell. */
export const LEAST_TRADES_TO_JUDGE = 10;
