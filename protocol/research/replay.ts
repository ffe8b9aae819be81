import { z } from "zod";
import { signedAmountTextSchema } from "../solana/schemas";
import { resultsSchema, runningResultSchema, tripChartSchema, tripSchema } from "../trading/journal";
import { ruleDraftSchema } from "../trading/rule";

export const replayRequestSchema = ruleDraftSchema.pick({ line: true, walletId: true }).extend({
  /** Leaves out the rule's `max`. Otherwise the rule is armed afresh each time that its `for` runs out. */
  everyPost: z.boolean("must be true or false").optional(),
});
export type ReplayRequest = z.infer<typeof replayRequestSchema>;

const recordedPostFields = {
  postId: z.string(),
  /** The author's handle. */
  author: z.string(),
  /** Null once the post has been deleted. */
  text: z.string().nullable(),
  url: z.string(),
  postedAt: z.string(),
  /** Names the recording, for its chart. */
  recording: z.string(),
};

export const replayTradeSchema = tripSchema
  .pick({
    mint: true,
    symbol: true,
    openedAt: true,
    closedAt: true,
    entryMarketCapUsd: true,
    exitMarketCapUsd: true,
    investedLamports: true,
    feesLamports: true,
    realisedLamports: true,
  })
  .extend({
    ...recordedPostFields,
    /**
     * The exit that ended it, as in the journal. One that is still "open" when its recording ends counts as sold at the
     * last recorded state. One that is "unsellable" then counts as worth nothing.
     */
    ending: z.string(),
    /** The recording has a gap while it was held, so an exit may have been missed. */
    metGap: z.boolean(),
    fills: tripChartSchema.shape.fills,
  });
export type ReplayTrade = z.infer<typeof replayTradeSchema>;

/** What every answer says of the recordings behind it. */
const basisSchema = z.object({
  /** How many were read, and when the first and last of their posts arrived. */
  recordings: z.number(),
  from: z.string().nullable(),
  to: z.string().nullable(),
  /** For how much of that span the server was down or recording was paused. Those posts are missing. */
  unrecordedMs: z.number(),
  /** How many could not be read, and were left out. */
  damaged: z.number(),
  /** They are of the practice net. */
  simulated: z.boolean(),
  /** From a decision to its fill. */
  delayMs: z.number(),
  /** The trade, in words. */
  description: z.string(),
});
export type Basis = z.infer<typeof basisSchema>;

export const replaySchema = basisSchema.extend({
  /** In the order that they closed. */
  trades: z.array(replayTradeSchema),
  results: resultsSchema,
  running: runningResultSchema,
  /** The fees of buys that failed. They belong to no trade, and are not in `results`. */
  failedBuysLamports: signedAmountTextSchema,
  skippedCount: z.number(),
  /** All of them counted, the commonest first. Reasons that differ only in a coin's or a post's figure count as one. */
  skipReasons: z.array(z.object({ reason: z.string(), count: z.number() })),
  /** The latest of them, newest first. */
  skipped: z.array(
    z.object({ ...recordedPostFields, mint: z.string().nullable(), symbol: z.string().nullable(), reason: z.string() }),
  ),
});
export type Replay = z.infer<typeof replaySchema>;

/** The entries of a rule, or those of the journal's real or paper trips. */
export const comparisonRequestSchema = z.union(
  [replayRequestSchema, z.object({ journal: z.enum(["real", "paper"]) })],
  'must have a rule\'s line, or "journal": "real" or "paper"',
);
export type ComparisonRequest = z.infer<typeof comparisonRequestSchema>;

/** Percent from entry. Null is no such level. */
const levelSchema = z.number().nullable();

export const comparisonSchema = basisSchema.extend({
  entries: z.number(),
  /** Matches that were skipped, or trips that no recording covers. */
  leftOut: z.number(),
  /** The earlier two thirds of the entries. The grid is of those alone. */
  earlierEntries: z.number(),
  cells: z.array(z.object({ stop: levelSchema, takeProfit: levelSchema, results: resultsSchema })),
  /** The cell with the best total, and what it made of the later third. Null with too few entries to choose. */
  best: z.object({ stop: levelSchema, takeProfit: levelSchema, later: resultsSchema }).nullable(),
  /** Of all entries, with the exits of `description`. `failed` counts the buys that did not fill. */
  delays: z.array(z.object({ delayMs: z.number(), results: resultsSchema, failed: z.number() })),
});
export type Comparison = z.infer<typeof comparisonSchema>;

export const authorScoreSchema = z.object({
  /** As a tier lists one, such as "x:ada#12". */
  entry: z.string(),
  name: z.string(),
  /** Recorded, and of those how many the usual trade would have bought on. */
  posts: z.number(),
  traded: z.number(),
  /** Of the traded ones: how many met a gap, or were still open when their recording ended. */
  doubtful: z.number(),
  /** Null with too few trades to tell. */
  score: resultsSchema.nullable(),
});
export type AuthorScore = z.infer<typeof authorScoreSchema>;

export const scoresSchema = basisSchema.extend({ authors: z.array(authorScoreSchema) });
export type Scores = z.infer<typeof scoresSchema>;

export const recordedChartSchema = tripChartSchema.pick({ paths: true });
export type RecordedChart = z.infer<typeof recordedChartSchema>;

export const researchStatusSchema = z.object({
  /** Why nothing is being recorded. Null while it is. */
  paused: z.string().nullable(),
  recordings: z.number(),
  bytes: z.number(),
  mostBytes: z.number(),
  daysKept: z.number(),
  /** The share of the recordings that the user's replay or comparison has been through. Null if none is running. */
  progress: z.number().nullable(),
});
export type ResearchStatus = z.infer<typeof researchStatusSchema>;
