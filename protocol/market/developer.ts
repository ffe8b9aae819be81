import { z } from "zod";
import { coinSchema } from "./coin";
import { holderSchema } from "./coin-detail";

/** A launch that the server has seen, with as much of the coin's life as it heard. */
export const launchSchema = coinSchema.pick({ mint: true, symbol: true, launchpad: true }).extend({
  launchedAt: z.string(),
  /** The highest market cap that was seen, in dollars at today's SOL price. */
  peakMarketCap: z.number().nullable(),
  /** Null if it was not seen to graduate, and its curve is not being heard now. */
  graduated: z.boolean().nullable(),
  /** In percent, for a coin that is known to be on its curve now. */
  curveProgress: z.number().nullable(),
  /** Until the first sale that was heard from the developer's wallet. There may be an earlier one if it is past `heardSeconds`. */
  soldAfterSeconds: z.number().nullable(),
  /** For how long after the launch every trade was heard. */
  heardSeconds: z.number(),
  /** Every trade up to now was heard, so the peak is the true one, and no sale means that there was none. */
  heardWhole: z.boolean(),
});
export type Launch = z.infer<typeof launchSchema>;

export const developerSchema = z.object({
  /** Null for a coin whose developer is not known. */
  address: z.string().nullable(),
  /** Newest first. */
  launches: z.array(launchSchema),
  /** There are older launches than those given. */
  hasMore: z.boolean(),
  /** Launches before this time are not known, and neither are those made while the server was not listening. */
  knownSince: z.string(),
  /** The disk is short, so new launches are not being stored. */
  storePaused: z.boolean(),
});
export type Developer = z.infer<typeof developerSchema>;

/** The amounts are in the coin's quote asset, and null unless every trade since the launch was heard. */
const holderTradesSchema = holderSchema.extend({ bought: z.number().nullable(), sold: z.number().nullable() });
export type HolderTrades = z.infer<typeof holderTradesSchema>;

export const coinDeveloperSchema = developerSchema.extend({
  coin: coinSchema,
  quoteSymbol: z.string(),
  /** The developer, then the rest by what they hold. Bundlers and snipers stay after selling out. Null when unknown. */
  holders: z.array(holderTradesSchema).nullable(),
});
export type CoinDeveloper = z.infer<typeof coinDeveloperSchema>;

/** A user's hidden coins and developers, each with its coin's symbol or its latest coin's, where that is known. */
const namedSchema = z.array(z.object({ address: z.string(), symbol: z.string().nullable() }));
export const hiddenNamesSchema = z.object({ coins: namedSchema, developers: namedSchema });
export type HiddenNames = z.infer<typeof hiddenNamesSchema>;
