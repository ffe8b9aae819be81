import { z } from "zod";

export const launchpadSchema = z.enum(["pump", "bonk", "believe", "ray", "fourmeme"]);
export type Launchpad = z.infer<typeof launchpadSchema>;

export const venueSchema = z.enum(["pump", "pumpswap", "launchlab", "cpmm", "dbc", "damm2", "jupiter"]);
export type VenueId = z.infer<typeof venueSchema>;

/** What has not been seen is null, never 0. */
const figure = z.number().nullable();

export const coinSchema = z.object({
  mint: z.string(),
  name: z.string(),
  symbol: z.string(),
  img: z.string().nullable(),
  launchpad: launchpadSchema,
  created_at: z.string().nullable(),
  stage: z.enum(["curve", "migrating", "graduated"]),
  /** US dollars. */
  marketCap: figure,
  /** US dollars since launch. */
  volume: figure,
  holders: figure,
  bondingCurveProgress: figure,
  devWalletPercent: figure,
  top10Percent: figure,
  bundlePercentage: figure,
  sniperPercentage: figure,
  riskLevel: z.enum(["low", "medium", "high"]).nullable(),
  /** Worst first. */
  warnings: z.array(z.string()),
  /** Why the coin is listed under a post. Anyone can cite any post, so a citation endorses nothing. */
  link: z.enum(["address", "citation"]).optional(),
});
export type Coin = z.infer<typeof coinSchema>;

/** Enough of a coin to find it by name. */
export const coinEntrySchema = coinSchema.pick({
  mint: true,
  name: true,
  symbol: true,
  launchpad: true,
  created_at: true,
  marketCap: true,
});
export type CoinEntry = z.infer<typeof coinEntrySchema>;
