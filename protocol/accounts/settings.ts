import { z } from "zod";
import { launchpadSchema } from "../market/coin";
import { distinctHandles, readHandles } from "../posts/handles";
import { distinctAuthors, distinctWords, readAuthors, readWords } from "../posts/triage-entries";
import { addressSchema } from "../solana/schemas";
import { PRESET_NUMBERS } from "../trading/presets";
import type { Typed } from "../trading/typed";

export const MOST_FEED_POSTS = 5_000;
const MOST_HANDLES = 1_000;
const MOST_HIDDEN = 1_000;
const MOST_WORDS = 200;

const count = z.number("must be a number").int("must be a whole number").min(0, "must not be negative");
const flag = z.boolean("must be true or false");

/** Each entry is read as if it had been typed, so it may hold several. */
function typedList(
  what: string,
  most: number,
  read: (text: string) => Typed<string[]>,
  distinct: (entries: string[]) => string[],
): z.ZodArray<z.ZodString> {
  const entry = z.string("must be text").superRefine((text, context) => {
    const { error } = read(text);
    if (error) context.addIssue(error);
  });
  return z
    .array(entry, `must be a list of ${what}`)
    .overwrite((entries) => distinct(entries.flatMap((text) => read(text).value ?? [])))
    .max(most, `must hold at most ${most} ${what}`);
}
const handles = typedList("handles", MOST_HANDLES, readHandles, distinctHandles);
const authors = typedList("authors", MOST_HANDLES, readAuthors, distinctAuthors);
const addresses = z.array(addressSchema, "must be a list of addresses").overwrite((all) => [...new Set(all)]);
const CRASH_RANGE = "must be a percentage from 10 to 95";
const CAPACITY_RANGE = `must be a whole number from 1 to ${MOST_FEED_POSTS}`;

function solAmount(least: number, most: number): z.ZodNumber {
  const range = `must be from ${least} to ${most} SOL`;
  return z.number(range).min(least, range).max(most, range);
}

const SLIPPAGE_RANGE = "must be a percentage from 0 to 100";
const slippage = z.number(SLIPPAGE_RANGE).min(0, SLIPPAGE_RANGE).max(100, SLIPPAGE_RANGE);

export const tradingPreferencesSchema = z.object({
  quickBuyAmountSol: solAmount(0.000001, 10_000),
  bigBuyAmountSol: solAmount(0.000001, 10_000),
  slippagePercentage: slippage,
  mevProtection: flag,
  bribeAmountSol: solAmount(0, 1),
  autoBribe: flag,
  priorityFeeSol: solAmount(0, 1),
  autoPriorityFee: flag,
});

export const presetNumberSchema = z.literal(PRESET_NUMBERS, "must be 1, 2 or 3");
const presetSchema = tradingPreferencesSchema.extend({
  strategyId: z.string("must be a strategy's id, or null").max(64).nullable(),
  ownSaleTerms: flag,
  saleSlippagePercentage: slippage,
  saleMevProtection: flag,
  saleBribeAmountSol: solAmount(0, 1),
  saleAutoBribe: flag,
  salePriorityFeeSol: solAmount(0, 1),
  saleAutoPriorityFee: flag,
});

const bound = z.number("must be a number, or null for no bound").min(0, "must not be negative");
const range = z.object({ min: bound.nullable(), max: bound.nullable() });
export type Bounds = z.infer<typeof range>;
const share = bound.max(100, "must be at most 100%").nullable();
const shareRange = z.object({ min: share, max: share });

export const settingsSchema = z.object({
  twitterFeed: z.object({
    minFollowerCount: count,
    includeReplies: flag,
    blacklistedAccounts: handles,
    soundNotificationsEnabled: flag,
    /** How many posts that pass the filters are kept on screen. */
    capacity: z.int(CAPACITY_RANGE).min(1, CAPACITY_RANGE).max(MOST_FEED_POSTS, CAPACITY_RANGE),
  }),
  believeTweets: z.object({
    believeTweetEnabled: flag,
    believeTweetMinFollowers: count.nullable(),
    believeTweetMinSmartFollowers: count,
    believeTweetVerifiedOnly: flag,
    believeTweetBlacklistedAccounts: handles,
  }),
  feedTriage: z.object({
    /** Entries such as "x:ada#12": a network, a handle and, once it is known, the account's id. */
    tier1: authors,
    tier2: authors,
    tier3: authors,
    highlightedWords: typedList("words", MOST_WORDS, readWords, distinctWords),
  }),
  /** A rule skips a post that holds any of these. */
  rules: z.object({ warningWords: typedList("words", MOST_WORDS, readWords, distinctWords) }),
  tokenFilters: z.object({
    marketCap: range,
    devHoldings: shareRange,
    topTenHoldings: shareRange,
    numberOfHolders: range,
    volume: range,
    ageMinutes: range,
    bundleHoldings: shareRange,
    sniperHoldings: shareRange,
    launchpad: z
      .array(launchpadSchema)
      .overwrite((chosen) => launchpadSchema.options.filter((name) => chosen.includes(name))),
  }),
  /** Left out of the live lists and of posts' coins. The latest is last. */
  hidden: z.object({
    /** The oldest make room, since a coin that was hidden a thousand coins ago has long left the lists. */
    coins: addresses.overwrite((mints) => mints.slice(-MOST_HIDDEN)),
    developers: addresses.max(MOST_HIDDEN, `must hold at most ${MOST_HIDDEN} wallets, so restore one first`),
  }),
  /** What an order that names no preset uses. It is the active preset's terms for buys: a change to one changes both. */
  tradingPreferences: tradingPreferencesSchema,
  presets: z.object({ active: presetNumberSchema }),
  preset1: presetSchema,
  preset2: presetSchema,
  preset3: presetSchema,
  exitPreferences: z.object({
    /** An exit starts at `slippagePercentage`, and widens on each retry up to `maxSlippagePercentage`. */
    slippagePercentage: slippage,
    maxSlippagePercentage: slippage,
    priorityFeeSol: solAmount(0, 1),
    autoPriorityFee: flag,
    mevProtection: flag,
  }),
  /** Null is off. Limits hold back buys, and never sales. */
  limits: z.object({
    maxOrderSol: solAmount(0.000001, 1_000_000).nullable(),
    maxCoinSol: solAmount(0.000001, 1_000_000).nullable(),
    dailyLossSol: solAmount(0.000001, 1_000_000).nullable(),
    maxAutoPriorityFeeSol: solAmount(0, 1),
    maxAutoBribeSol: solAmount(0.000001, 1),
  }),
  /** Where messages are sent besides the inbox, and which. */
  alerts: z.object({ telegram: flag, browser: flag, fills: flag, exits: flag, warnings: flag, coins: flag }),
  /** The alerts that every bought holding has. A crash is a fall of `crashPercent` from the peak. */
  holdingAlerts: z.object({
    developerSold: flag,
    authorPosts: flag,
    crash: flag,
    crashPercent: z.number(CRASH_RANGE).min(10, CRASH_RANGE).max(95, CRASH_RANGE),
  }),
  userSettings: z.object({
    theme: z.enum(["light", "dark", "system"], "must be light, dark or system"),
    notifications: flag,
  }),
});
export type Settings = z.infer<typeof settingsSchema>;
export type SectionName = keyof Settings;

/** `activeWallet` is the primary wallet's id. It is changed through the wallet routes. */
export const settingsReplySchema = settingsSchema.extend({ activeWallet: z.string().nullable() });
