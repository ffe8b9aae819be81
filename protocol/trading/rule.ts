import { z } from "zod";
import { errorBodySchema } from "../base/error-body";
import { amountTextSchema } from "../solana/schemas";
import { LONGEST_RULE } from "./line/rule";
import { tradeIdSchema } from "./order";

export const ruleDraftSchema = z.object({
  line: z.string("is required").max(LONGEST_RULE, `must be at most ${LONGEST_RULE} characters`),
  /** In place of the line's wallet, or of the primary one. */
  walletId: z.string().max(64).optional(),
  /** A rule that ends as this one is armed. */
  replaces: tradeIdSchema.optional(),
});
export type RuleDraft = z.infer<typeof ruleDraftSchema>;

export const ruleRequestSchema = ruleDraftSchema.extend({
  /** Chosen by the client, so that a repeat arms nothing new. */
  id: tradeIdSchema,
  /** A preview's figure. The rule is refused if it could by now spend more. */
  mostLamports: amountTextSchema.optional(),
  /** As on a buy. A rule that one key arms may buy at once, so it goes stale as that key's buy would. */
  pressedAtServerClock: z.number().optional(),
});
export type RuleRequest = z.infer<typeof ruleRequestSchema>;

const ruleTerms = {
  walletId: z.string(),
  paper: z.boolean(),
  /** The rule in plain words. */
  description: z.string(),
  /** The most that it can spend: its buys with their fees, tips and rent, and the fees of the failures that it allows. */
  mostLamports: amountTextSchema,
  /** Why it cannot see what it waits for, if it cannot. */
  blind: z.string().nullable(),
};

export const ruleSchema = z.object({
  id: z.string(),
  line: z.string(),
  ...ruleTerms,
  /** "done" has made all of its buys. "ended" was ended by the user, or for the reason in `note`. */
  status: z.enum(["armed", "paused", "done", "expired", "ended"]),
  note: z.string().nullable(),
  max: z.number(),
  /** What each buy spends. */
  amountLamports: amountTextSchema,
  /** The coins that it has bought. */
  mints: z.array(z.string()),
  /** The coins that it still sells as its wallet does. That goes on past its max and its time, until it is ended. */
  mirroring: z.array(z.string()),
  /** Buys that are on their way. */
  buying: z.number(),
  skipped: z.number(),
  /** The amounts of its filled buys. */
  spentLamports: amountTextSchema,
  /** Set on a rule that waits for the coin of one post. */
  postId: z.string().nullable(),
  createdAt: z.string(),
  expiresAt: z.string(),
});
export type Rule = z.infer<typeof ruleSchema>;

export const ruleMatchSchema = z.object({
  /** Null if it never came to a coin. */
  mint: z.string().nullable(),
  symbol: z.string().nullable(),
  postId: z.string().nullable(),
  outcome: z.enum(["bought", "skipped"]),
  reason: z.string(),
  at: z.string(),
});
export type RuleMatch = z.infer<typeof ruleMatchSchema>;

export const rulePreviewSchema = z.union([
  z.object({
    ...ruleTerms,
    /** What it adds to the node's bill, in words. */
    nodeCost: z.string(),
    /** What it would have matched, oldest first, judged by each coin's figures now; only the latest are. Null where the server keeps no past. */
    lastHour: z
      .object({ matched: z.number(), judged: z.number(), passed: z.number(), latest: z.array(ruleMatchSchema) })
      .nullable(),
  }),
  z.object({
    /** Why it would be refused, and where in the line, if one word is to blame. */
    refusal: errorBodySchema.extend({
      word: z.object({ text: z.string(), start: z.number(), end: z.number() }).optional(),
    }),
  }),
]);
export type RulePreview = z.infer<typeof rulePreviewSchema>;
