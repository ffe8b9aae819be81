export const MOST_WATCHED_POSTS = 100;
export const MOST_WATCHED_COINS = 100;

export const CANDLE_SECONDS = [1, 5, 15, 60, 300, 900, 3_600] as const;
export const MOST_CANDLES = 1_000;

/** How far the "run" drill lifts the price. */
export const RUN_PERCENT = 50;
