import { SLOT_MS } from "../chain/chain";

/** What `logsSubscribe` on a whole program delivers. */
export interface ProgramLoad {
  perSecond: number;
  failedShare: number;
  /** The mean size of a notification. */
  bytes: number;
  /** Assumed: a failure stops early, so its logs are the shorter. */
  failedBytes: number;
}

/** Others measured these on mainnet in late 2026. Where they gave a range, this is its middle. */
export const PUMP_LOAD: ProgramLoad = { perSecond: 355, failedShare: 0.76, bytes: 1_366, failedBytes: 1_000 };
export const PUMPSWAP_LOAD: ProgramLoad = { perSecond: 940, failedShare: 0.45, bytes: 2_538, failedBytes: 1_500 };
export const LAUNCHES = { perSecond: 48_000 / 86_400, leastBytes: 4_000, mostBytes: 9_000 };

/** The rest are assumed, not measured. They decide where the traffic falls, not how much there is. */
export const NEWEST = { coins: 60, shareOfPump: 0.6 };
export const SHARE_OF_LAUNCHES = { creatorBuys: 0.8, bundled: 0.3, sniped: 0.6, graduating: 0.007 };
export const NEW_POOLS = { count: 8, tradesPerSecond: 20 };

export const perSlot = (perSecond: number): number => (perSecond * SLOT_MS) / 1_000;
export const tradesPerSecond = ({ perSecond, failedShare }: ProgramLoad): number => perSecond * (1 - failedShare);
export const failuresPerTrade = ({ failedShare }: ProgramLoad): number => failedShare / (1 - failedShare);

/** The size of a successful trade's notification that gives the program its mean. */
export function tradeBytes({ bytes, failedBytes, failedShare }: ProgramLoad): number {
  return (bytes - failedBytes * failedShare) / (1 - failedShare);
}
