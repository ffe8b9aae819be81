import { z } from "zod";
import { type AccountName, isHandleOn, type SourceName, sourceNameSchema } from "../../protocol/posts/sources";
import { DEFAULT_BELIEVE_HANDLE } from "../../server/posts/feed/believe";
import type { Environment } from "../settings/environment";
import { commaList, httpUrl, readSettings, WrongSettings } from "../settings/settings";

const JETSTREAMS = "wss://jetstream1.us-east.bsky.network/subscribe,wss://jetstream2.us-east.bsky.network/subscribe";
const SOURCE_NAMES = `must list some of ${sourceNameSchema.options.join(", ")}, or be none`;
const lowerCase = z.string().toLowerCase();

const wholeNumber = (usual: number, most: number): z.ZodType<number, string | undefined> => {
  const range = `must be a whole number from 0 to ${most}`;
  return z.string().regex(/^\d+$/, range).transform(Number).pipe(z.number().max(most, range)).default(usual);
};

/** Only a Bluesky handle or a DID has a dot or a colon. */
const accountSchema = z
  .string()
  .transform((text): AccountName => ({ network: /[.:]/.test(text) ? "bluesky" : "x", handle: text.replace(/^@/, "") }))
  .refine(({ network, handle }) => isHandleOn(network, handle), "must list handles, parted by commas");

const schema = z.object({
  POST_SOURCES: lowerCase
    .transform((text) => (text === "none" || text === "off" ? "" : text))
    .pipe(commaList)
    .pipe(z.array(z.enum(sourceNameSchema.options, SOURCE_NAMES)))
    .optional(),
  WATCHED_ACCOUNTS: commaList.pipe(z.array(accountSchema)).default([]),
  BELIEVE_HANDLE: z
    .string()
    .regex(/^@?\w{1,30}$/, "must be an X handle, or off")
    .transform((handle) => (handle.toLowerCase() === "off" ? null : handle.replace("@", "")))
    .default(DEFAULT_BELIEVE_HANDLE),
  X_DAILY_CAP_USD: z
    .string()
    .regex(/^\$?\d{1,6}(\.\d{1,2})?$/, "must be an amount in dollars, such as 10 or 2.50")
    .transform((text) => Number(text.replace("$", "")))
    .default(10),
  X_SUBSCRIPTION_LIMIT: wholeNumber(1_500, 1_000_000),
  X_RULE_LIMIT: wholeNumber(1_000, 1_000_000),
  X_LOOKUP_WORD: lowerCase.pipe(z.enum(["tweet", "post"], "must be tweet or post")).default("tweet"),
  BLUESKY_JETSTREAM_URL: commaList
    .pipe(z.array(z.url({ protocol: /^wss?$/, error: "must be a ws or wss address" })).min(1, "must be an address"))
    .prefault(JETSTREAMS),
  BLUESKY_API_URL: httpUrl.default("https://public.api.bsky.app"),
  BLUESKY_COIN_POSTS: lowerCase.pipe(z.enum(["auto", "on", "off"], "must be auto, on or off")).default("auto"),
  WEBHOOK_SECRET: z.string().min(16, "must have at least 16 characters").optional(),
  WEBHOOK_SILENCE_SECONDS: wholeNumber(120, 86_400),
});

export type PostSettings = z.infer<typeof schema> & {
  /** Why a source is off, or null if it is on. */
  whyOff: (source: SourceName) => string | null;
};

const KEYS: Partial<Record<SourceName, string>> = {
  "x-activity": "X_BEARER_TOKEN",
  "x-stream": "X_BEARER_TOKEN",
  webhook: "WEBHOOK_SECRET",
};

/** With no POST_SOURCES, every source is on that has its key. */
export function readPostSettings(env: Environment): PostSettings {
  const settings = readSettings(schema, env);
  const lackingKey = (source: SourceName): string | undefined => {
    const key = KEYS[source];
    return key !== undefined && env[key] === undefined ? key : undefined;
  };
  for (const source of settings.POST_SOURCES ?? []) {
    const key = lackingKey(source);
    if (key) throw new WrongSettings([`POST_SOURCES names ${source}, which needs ${key}.`]);
  }
  return {
    ...settings,
    whyOff(source) {
      const key = lackingKey(source);
      if (key) return `Set ${key} to turn it on.`;
      return settings.POST_SOURCES?.includes(source) === false ? "POST_SOURCES leaves it out." : null;
    },
  };
}
