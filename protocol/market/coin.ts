import { z } from "zod";
import { LAUNCHPADS } from "./launchpads";

export type Launchpad = (typeof LAUNCHPADS)[number];
export const launchpadSchema = z.enum(LAUNCHPADS);

export const venueSchema = z.string().describe("Such as pump, pumpswap, launchlab, cpmm, dbc, damm2 or jupiter.");
export type VenueId = z.infer<typeof venueSchema>;

/** What has not been seen is null, never 0. */
const figure = z.number().nullable();

/** What ties a coin to a post, strongest first. */
export const linkSchema = z.enum(["address", "citation", "ticker", "name"]);
export type Link = z.infer<typeof linkSchema>;

/** The last four are the shares of the same names. */
const warningKindSchema = z.enum([
  "freezable",
  "restricted",
  "mintable",
  "fee",
  "mayhem",
  "creatorSold",
  "serial",
  "copied",
  "dev",
  "top10",
  "bundle",
  "sniper",
]);
export type WarningKind = z.infer<typeof warningKindSchema>;

export const flagSchema = z.object({ kind: warningKindSchema, level: z.enum(["medium", "high"]) });

/** The creator's own claims. Every address is http or https. */
export const webLinksSchema = z.array(z.object({ name: z.string(), url: z.string() }));

export const coinSchema = z.object({
  mint: z.string(),
  name: z.string(),
  symbol: z.string(),
  img: z.string().nullable(),
  /** Null for a coin of no known launchpad. */
  launchpad: launchpadSchema.nullable(),
  /** The wallet of the person who launched it, if that is known. */
  developer: z.string().nullable(),
  created_at: z.string().nullable(),
  stage: z.enum(["curve", "migrating", "graduated"]),
  /** US dollars. */
  marketCap: figure,
  /** US dollars since launch. */
  volume: figure,
  /** US dollars: the SOL, or other quote asset, that its curve or pool really holds. */
  liquidity: figure,
  /** Percent. These four are of the last 30 s, or since the launch, and null if any of that time was missed. */
  change30s: figure,
  /** US dollars: buys less sales. */
  netInflow30s: figure,
  buys30s: figure,
  sells30s: figure,
  /** Market caps, 5 s apart and ending with the present one. They go back two minutes, or to the last gap. */
  sparkline: z.array(z.number()).nullable(),
  holders: figure,
  bondingCurveProgress: figure,
  devWalletPercent: figure,
  top10Percent: figure,
  bundlePercentage: figure,
  sniperPercentage: figure,
  riskLevel: z.enum(["low", "medium", "high"]).nullable(),
  /** Worst first. */
  warnings: z.array(z.string()),
  /** One for each of `warnings`, in the same order. */
  flags: z.array(flagSchema),
  links: webLinksSchema,
  /** Why the coin is listed under a post. Anyone can cite any post, so a citation endorses nothing. */
  link: linkSchema.optional(),
  /** From the post to the launch. Negative if the coin came first. */
  secondsAfterPost: z.number().optional(),
  /** The first to launch of several coins under one post. */
  firstOfPost: z.boolean().optional(),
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

/** What a post's card says of its coins. The leader has the largest market cap among those with the best evidence. */
export const postCoinsSchema = z.object({
  postId: z.string(),
  count: z.number(),
  leader: coinSchema.pick({
    mint: true,
    name: true,
    symbol: true,
    launchpad: true,
    img: true,
    marketCap: true,
    link: true,
  }),
  /** The coin that the client holds still on a card, if it is one of this post's. */
  held: coinSchema.pick({ mint: true, marketCap: true }).extend({ isListed: z.boolean() }).optional(),
});
export type PostCoinsSummary = z.infer<typeof postCoinsSchema>;
