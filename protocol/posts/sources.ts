import { z } from "zod";
import { listOf } from "../base/list";

const sourceNameSchema = z.string().describe("Such as x-activity, x-stream, bluesky or webhook.");
export type SourceName = z.infer<typeof sourceNameSchema>;

/**
 * `connecting` is a first try, or a break of a few seconds; one that lasts becomes `down`. `capped` has spent its
 * money for the day, `idle` has nothing to listen for, and `off` is not set up.
 */
const sourceStateSchema = z.enum(["connected", "connecting", "down", "capped", "idle", "off"]);
export type SourceState = z.infer<typeof sourceStateSchema>;

export const sourceStatusSchema = z.object({
  name: sourceNameSchema,
  title: z.string(),
  state: sourceStateSchema,
  /** A sentence on why it is in this state, or on what it carries. It never holds a secret or an address. */
  reason: z.string().nullable(),
  /** When the state began. */
  since: z.string(),
  retryAt: z.string().nullable(),
  /** The median time from writing to arrival, over its latest posts. */
  delayMs: z.number().nullable(),
  lastPostAt: z.string().nullable(),
  /** Since the server started, repeats of other sources included. */
  posts: z.number(),
});
export type SourceStatus = z.infer<typeof sourceStatusSchema>;

/** What the X sources have cost this UTC day, by our own count at X's list prices. */
const spendingSchema = z.object({ spentUsd: z.number(), capUsd: z.number(), resetsAt: z.string() });
export type SpendingReport = z.infer<typeof spendingSchema>;

export const sourcesReportSchema = z.object({
  /** Every kind of source, those that are off too. */
  sources: z.array(sourceStatusSchema),
  /** Whether the caller is the operator, who alone may see and change the watched accounts. */
  canManage: z.boolean(),
  /** Null with no paid source, and for anyone but the operator. */
  spending: spendingSchema.nullable(),
});
export type SourcesReport = z.infer<typeof sourcesReportSchema>;

const networkSchema = z.enum(["x", "bluesky"]);
export type Network = z.infer<typeof networkSchema>;

export const MOST_WATCHED = 10_000;
/** This many of the longest likely handles still fit in one request's body. */
export const MOST_WATCHED_PER_CALL = 2_000;

/** X's own handles have at most 15 characters. The practice net's are longer, so that none can be a real account's. */
const X_HANDLE = /^\w{1,30}$/;
const BLUESKY_HANDLE = /^(?=.{3,253}$)(?:[a-z\d](?:[a-z\d-]{0,61}[a-z\d])?\.)+[a-z](?:[a-z\d-]{0,61}[a-z\d])?$/i;
const DID = /^did:(?:plc|web):[\w.%-]{1,240}$/;

/** With no "@". On Bluesky, a handle is a domain name, and a DID will do too. */
export const isHandleOn = (network: Network, handle: string): boolean =>
  network === "x" ? X_HANDLE.test(handle) : BLUESKY_HANDLE.test(handle) || DID.test(handle);

const accountNameSchema = z
  .object({
    network: networkSchema,
    handle: z
      .string()
      .trim()
      .overwrite((handle) => handle.replace(/^@/, "")),
  })
  .refine(({ network, handle }) => isHandleOn(network, handle), {
    path: ["handle"],
    error: "must be a handle on that network, such as name on X or name.bsky.social on Bluesky",
  });
export type AccountName = z.infer<typeof accountNameSchema>;

export const accountNamesSchema = z.object({ accounts: listOf(accountNameSchema, MOST_WATCHED_PER_CALL, 1) });
/** `already` counts those that were watched before, in any spelling. */
export const watchedAddedSchema = z.object({ added: z.number(), already: z.number() });
export const watchedRemovedSchema = z.object({ removed: z.number() });

/** `pending` is not yet in step with a source, `unknown` names no account, and `off` has no source for its network. */
const watchStateSchema = z.enum(["watching", "pending", "unknown", "over-limit", "failed", "off"]);
export type WatchState = z.infer<typeof watchStateSchema>;

export const watchedAccountSchema = z.object({
  network: networkSchema,
  handle: z.string(),
  state: watchStateSchema,
  /** A sentence, wherever the state needs one. */
  reason: z.string().nullable(),
  /** The sources that carry its posts now. */
  sources: z.array(sourceNameSchema),
  /** Known once the account has been looked up. */
  name: z.string().nullable(),
  followers: z.number().nullable(),
  /** The Believe launcher, which a setting names and which cannot be removed here. */
  automatic: z.boolean(),
  addedAt: z.string(),
});
export type WatchedAccount = z.infer<typeof watchedAccountSchema>;
