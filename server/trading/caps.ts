import type { Bps, Lamports } from "../../protocol/money";

/** What one API key's orders may do. */
export interface TradeCaps {
  keyId: string;
  perOrder: Lamports;
  /** Over the last 24 hours, counting buys that are pending or filled. */
  perDay: Lamports;
  slippage: Bps;
  /** The tip and the priority fee together. */
  tip: Lamports;
}
