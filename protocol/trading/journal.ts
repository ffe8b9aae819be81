import { z } from "zod";
import { launchpadSchema } from "../market/coin";
import { signedAmountTextSchema } from "../solana/schemas";
import { GROUPINGS, LONGEST_NOTE } from "./journal-terms";
import { contextFields } from "./trade-context";

/** Null when it is not known, as for much of a trip that an earlier release made. */
const figure = z.number().nullable();

/** A position, from its first buy until nothing was left of it. */
export const tripSchema = z.object({
  /** The id that it had as a position. */
  id: z.string(),
  walletId: z.string(),
  paper: z.boolean(),
  mint: z.string(),
  symbol: z.string().nullable(),
  launchpad: launchpadSchema.nullable(),
  ...contextFields,
  ruleLine: z.string().nullable(),
  openedAt: z.string(),
  closedAt: z.string(),
  /** Averages over its buys and its sales, in dollars. */
  entryMarketCapUsd: figure,
  exitMarketCapUsd: figure,
  /** The extremes that the server saw while it was held. */
  peakMarketCapUsd: figure,
  troughMarketCapUsd: figure,
  /** From its post to its first fill. */
  postDelayMs: figure,
  /** What ended it: an exit level's id, with "sl" for any stop and "tp" for any take-profit, an order's origin, or "moved" out of the wallet. */
  ending: z.string(),
  investedLamports: signedAmountTextSchema,
  /** The venue's, the network's, tips, and those of its failed orders and its rent recovery. */
  feesLamports: signedAmountTextSchema,
  /** After those fees. */
  realisedLamports: signedAmountTextSchema,
  note: z.string(),
});
export type Trip = z.infer<typeof tripSchema>;

/** What some trips add up to. */
export const resultsSchema = z.object({
  count: z.number(),
  wins: z.number(),
  /** Of each trip's result over what it invested. Null with no trips. */
  medianPercent: figure,
  totalLamports: signedAmountTextSchema,
  feesLamports: signedAmountTextSchema,
  /** The largest fall of the running result from an earlier high. */
  drawdownLamports: signedAmountTextSchema,
});
export type Results = z.infer<typeof resultsSchema>;

/** The running result in lamports after so many trips. It is thinned out, and keeps its highs and lows. */
export const runningResultSchema = z.array(z.tuple([z.number(), z.number()]));
export type RunningResult = z.infer<typeof runningResultSchema>;

const groupingSchema = z.enum(GROUPINGS, `must be one of ${GROUPINGS.join(", ")}`);
const PAGE_RANGE = "must be a whole number from 1 to 1000";

const scopeFields = {
  paper: z.stringbool("must be true or false").optional(),
  by: groupingSchema.optional(),
  /** With `by`, only the trips of the group with this key. */
  group: z.string().max(300).optional(),
};
const namesItsGrouping = ({ by, group }: { by?: string; group?: string }): boolean =>
  group === undefined || Boolean(by);
const NEEDS_GROUPING = { path: ["group"], error: "needs by, such as by=author" };

export const summaryQuerySchema = z.object(scopeFields).refine(namesItsGrouping, NEEDS_GROUPING);
export type SummaryQuery = z.infer<typeof summaryQuerySchema>;

export const tripsQuerySchema = z
  .object({
    ...scopeFields,
    /** The id of the last trip of the page before. */
    after: z.string().max(200).optional(),
    limit: z.coerce.number(PAGE_RANGE).int(PAGE_RANGE).min(1, PAGE_RANGE).max(1_000, PAGE_RANGE).optional(),
  })
  .refine(namesItsGrouping, NEEDS_GROUPING);
export type TripsQuery = z.infer<typeof tripsQuerySchema>;

/** Of real wallets, or of paper ones. The two are never added together. */
export const journalSummarySchema = z.object({
  /** Of all trips, or of the group that was asked for. */
  results: resultsSchema,
  running: runningResultSchema,
  /** The best total first. The key is empty for trips that have no author, launchpad, preset or rule. */
  groups: z.array(resultsSchema.extend({ key: z.string(), ruleLine: z.string().nullish() })),
  /** The first three add up to the last two, which are the figures of the Orders pane. */
  totals: z.object({
    tripsLamports: signedAmountTextSchema,
    openPositionsLamports: signedAmountTextSchema,
    /** Such as the fee of a first buy that failed. */
    outsideTripsLamports: signedAmountTextSchema,
    walletsLamports: signedAmountTextSchema,
    deletedWalletsLamports: signedAmountTextSchema,
  }),
});
export type JournalSummary = z.infer<typeof journalSummarySchema>;

/** A span of time: when it began in Unix milliseconds, and its lowest, highest and last market cap in dollars. */
export const pathPointSchema = z.tuple([z.number(), z.number(), z.number(), z.number()]);
export type PathPoint = z.infer<typeof pathPointSchema>;

export const tripChartSchema = z.object({
  /** It breaks wherever the server had no current price. */
  paths: z.array(z.array(pathPointSchema)),
  fills: z.array(
    z.object({
      side: z.enum(["buy", "sell"]),
      at: z.string(),
      marketCapUsd: figure,
      swapLamports: signedAmountTextSchema,
    }),
  ),
});
export type TripChart = z.infer<typeof tripChartSchema>;

export const tripNoteSchema = z.object({
  note: z
    .string("must be text")
    .trim()
    .max(LONGEST_NOTE, `must be at most ${LONGEST_NOTE} characters`)
    .regex(/^[^\0]*$/, "must not hold a null character"),
});
