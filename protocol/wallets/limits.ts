export const MOST_WALLETS = 50;
export const LONGEST_WALLET_NAME = 40;
/** How long a deleted wallet can be restored. */
export const ARCHIVE_DAYS = 30;
export const PLAY_MONEY_SOL = 10;
