import { z } from "zod";
import { listOf } from "../base/list";
import { isHandleOn } from "./sources";

export const MOST_SMART_ACCOUNTS = 2_000;

const handleSchema = z
  .string()
  .trim()
  .overwrite((handle) => handle.replace(/^@/, ""))
  .refine((handle) => isHandleOn("x", handle), "must be an X handle");
export const smartHandlesSchema = z.object({ handles: listOf(handleSchema, MOST_SMART_ACCOUNTS, 1) });

/**
 * `new` has not been looked up, `ready` has a following list still to be read, and `unreadable` has a list that X will
 * not give.
 */
const smartStateSchema = z.enum(["new", "ready", "done", "unreadable"]);
export type SmartState = z.infer<typeof smartStateSchema>;

export const smartAccountSchema = z.object({
  handle: z.string(),
  state: smartStateSchema,
  reason: z.string().nullable(),
  name: z.string().nullable(),
  /** How many accounts its profile says that it follows, and how many of them have been read. */
  following: z.number().nullable(),
  read: z.number(),
  /** When its list was last read to the end. */
  readAt: z.string().nullable(),
});
export type SmartAccount = z.infer<typeof smartAccountSchema>;

/** Only an account's profile says how long its list is, and X charges for that too. So there are two steps. */
const stepSchema = z.enum(["profiles", "lists"]);
export type CrawlStep = z.infer<typeof stepSchema>;

export const quoteSchema = z.object({
  /**
   * Changes with the work to be done and with every crawl, so that a confirmation is used once, and only for what was
   * shown.
   */
  id: z.string(),
  step: stepSchema,
  accounts: z.number(),
  /** The profiles or list entries that X will charge for. */
  entries: z.number(),
  costCents: z.number(),
  /** The cost, with room for lists that have grown since they were counted. */
  suggestedLimitCents: z.number(),
});
export type Quote = z.infer<typeof quoteSchema>;

export const confirmationSchema = z.object({ quoteId: z.string(), limitCents: z.int().min(1).max(100_000_000) });
export type Confirmation = z.infer<typeof confirmationSchema>;

/** `stopped` ended with work left, which needs a new confirmation. `paused` goes on under the old one. */
const crawlStateSchema = z.enum(["running", "paused", "stopped", "finished"]);
export type CrawlState = z.infer<typeof crawlStateSchema>;

export const crawlSchema = z.object({
  step: stepSchema,
  state: crawlStateSchema,
  /** Why it waits, or why it paused or stopped by itself. */
  reason: z.string().nullable(),
  waitUntil: z.string().nullable(),
  entriesRead: z.number(),
  entriesQuoted: z.number(),
  spentCents: z.number(),
  limitCents: z.number(),
});
export type Crawl = z.infer<typeof crawlSchema>;

export const followersReportSchema = z.object({
  /** False with no X token. */
  canCrawl: z.boolean(),
  /** Only a `complete` index can tell that an author has no smart follower. */
  index: z.enum(["none", "partial", "complete"]),
  /** How many authors have a smart follower. */
  authors: z.number(),
  accounts: z.array(smartAccountSchema),
  /** What the next step would cost. Null with nothing to read, and while a crawl is running or paused. */
  quote: quoteSchema.nullable(),
  /** The latest one. */
  crawl: crawlSchema.nullable(),
});
export type FollowersReport = z.infer<typeof followersReportSchema>;
