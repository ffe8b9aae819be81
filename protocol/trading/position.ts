import { z } from "zod";
import { launchpadSchema } from "../market/coin";
import { amountTextSchema, signedAmountTextSchema } from "../solana/schemas";
import { contextFields } from "./trade-context";

const figure = z.number().nullable();

/** Numbers are for display, and null when unknown. The exact amounts are the `Raw` and `Lamports` texts. */
export const positionSchema = z.object({
  /** Stays the same until the holding reaches zero; the next buy opens a position with a new id. */
  id: z.string(),
  walletId: z.string(),
  paper: z.boolean(),
  mint: z.string(),
  symbol: z.string(),
  name: z.string(),
  image: z.string().nullable(),
  launchpad: launchpadSchema.nullable(),
  openedAt: z.string(),
  /** The post and the preset are those of the first buy that had one. */
  ...contextFields,
  /** The average market cap at which its buys filled. Null if that of any is not known. */
  entryMarketCapUsd: figure,
  /** Null while some of the coin's trades have not been seen, and none that were is the developer's sale. */
  developerSold: z.boolean().nullable(),

  decimals: z.number(),
  balance: z.number(),
  balanceRaw: amountTextSchema,
  /** The part of the balance that arrived from outside. Its cost is unknown, so P&L leaves it out. */
  unknownCostRaw: amountTextSchema,
  /** Set on a received token whose price nobody has asked for. The socket leaves these out. */
  folded: z.boolean().optional(),
  /** Set until the node has answered about the coin, as just after a restart. It has no price meanwhile. */
  unread: z.boolean().optional(),

  /** "polled" is a recent answer from Jupiter, which is asked every few seconds. An old one is "stale". */
  priceStatus: z.enum(["live", "polled", "stale", "migrating", "unavailable"]),
  pricedAt: z.string().nullable(),
  priceSOL: figure,
  marketcapUSD: figure,
  /** What selling the whole balance now would return, after the venue's fee. */
  valueLamports: amountTextSchema.nullable(),
  valueSOL: figure,
  valueUSD: figure,

  investedLamports: signedAmountTextSchema,
  soldLamports: signedAmountTextSchema,
  /** What the tokens still held cost, at their average price and with all fees. */
  costLamports: signedAmountTextSchema,
  realisedLamports: signedAmountTextSchema,
  unrealisedLamports: signedAmountTextSchema.nullable(),
  /** Refundable deposits, kept out of P&L. */
  rentLamports: signedAmountTextSchema,

  /** In US dollars at the present SOL price, apart from the percentage. */
  PnLData: z.object({
    percentageChange: figure,
    total: figure,
    pnl: figure,
    invested: figure,
    sold: figure,
    remaining: figure,
    avgMarketcap: figure,
  }),
});
export type Position = z.infer<typeof positionSchema>;
