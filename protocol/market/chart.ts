import { z } from "zod";
import { addressSchema } from "../solana/schemas";
import { coinSchema } from "./coin";
import { holderSchema } from "./coin-detail";
import { CANDLE_SECONDS } from "./limits";

export const chartRequestSchema = z.object({
  mint: addressSchema,
  seconds: z.literal(CANDLE_SECONDS, `must be one of ${CANDLE_SECONDS.join(", ")}`),
});
export type ChartRequest = z.infer<typeof chartRequestSchema>;

const n = z.number();

/** Unix seconds; open, high, low and close in the quote asset per token; volume in the quote asset. */
const candleSchema = z.tuple([n, n, n, n, n, n]);
export type Candle = z.infer<typeof candleSchema>;

const marketTradeSchema = z.object({
  signature: z.string(),
  /** Unix seconds. */
  time: n,
  side: z.enum(["buy", "sell"]),
  trader: z.string(),
  tokens: n,
  /** In the quote asset. */
  amount: n,
  role: holderSchema.shape.role,
});
export type MarketTrade = z.infer<typeof marketTradeSchema>;

/** For display only. */
export const chartUpdateSchema = chartRequestSchema.extend({
  coin: coinSchema,
  /** If false, these candles replace the client's own from the first one's time onwards. */
  whole: z.boolean(),
  candles: z.array(candleSchema),
  /** Whole tokens. */
  supply: n,
  /** What the coin trades against. */
  quote: z.object({ symbol: z.string(), usd: n.nullable() }),
  history: z.enum(["complete", "loading", "partial"]),
  /** Unix seconds after which trades were missed. */
  gaps: z.array(n),
  /** Newest first. */
  trades: z.array(marketTradeSchema),
  creatorSales: z.array(marketTradeSchema),
  holders: z.array(holderSchema).nullable(),
});
export type ChartUpdate = z.infer<typeof chartUpdateSchema>;
