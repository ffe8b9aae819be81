import { z } from "zod";
import { launchpadSchema } from "./coin";

const count = z.number("must be a number").int("must be a whole number").min(0, "must not be negative");
const handles = z.array(z.string().max(64)).max(1_000);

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
  mevProtection: z.boolean(),
  bribeAmountSol: solAmount(0, 1),
  autoBribe: z.boolean(),
  priorityFeeSol: solAmount(0, 1),
  autoPriorityFee: z.boolean(),
});
export type TradingPreferences = z.infer<typeof tradingPreferencesSchema>;

const bound = z.number().min(0, "must not be negative").nullable();
const range = z.object({ min: bound, max: bound });

export const settingsSchema = z.object({
  twitterFeed: z.object({
    minFollowerCount: count,
    includeReplies: z.boolean(),
    blacklistedAccounts: handles,
    soundNotificationsEnabled: z.boolean(),
  }),
  believeTweets: z.object({
    believeTweetEnabled: z.boolean(),
    believeTweetMinFollowers: count.nullable(),
    believeTweetMinSmartFollowers: count,
    believeTweetVerifiedOnly: z.boolean(),
    believeTweetBlacklistedAccounts: handles,
  }),
  tokenFilters: z.object({
    marketCap: range,
    devHoldings: range,
    topTenHoldings: range,
    numberOfHolders: range,
    volume: range,
    ageMinutes: range,
    bundleHoldings: range,
    sniperHoldings: range,
    launchpad: z.array(launchpadSchema),
  }),
  tradingPreferences: tradingPreferencesSchema,
  exitPreferences: z.object({
    /** An exit starts at the first, and widens on each retry up to the second. */
    slippagePercentage: slippage,
    maxSlippagePercentage: slippage,
    priorityFeeSol: solAmount(0, 1),
    autoPriorityFee: z.boolean(),
    mevProtection: z.boolean(),
  }),
  /** Null is off. Limits hold back buys, and never sales. */
  limits: z.object({
    maxOrderSol: solAmount(0.000001, 1_000_000).nullable(),
    maxCoinSol: solAmount(0.000001, 1_000_000).nullable(),
    dailyLossSol: solAmount(0.000001, 1_000_000).nullable(),
    maxAutoPriorityFeeSol: solAmount(0, 1),
    maxAutoBribeSol: solAmount(0.000001, 1),
  }),
  userSettings: z.object({ theme: z.enum(["light", "dark", "system"]), notifications: z.boolean() }),
});
export type Settings = z.infer<typeof settingsSchema>;

const unbounded = { min: null, max: null };

export const defaultSettings: Settings = {
  twitterFeed: {
    minFollowerCount: 1_000,
    includeReplies: false,
    blacklistedAccounts: [],
    soundNotificationsEnabled: true,
  },
  believeTweets: {
    believeTweetEnabled: true,
    believeTweetMinFollowers: 0,
    believeTweetMinSmartFollowers: 0,
    believeTweetVerifiedOnly: false,
    believeTweetBlacklistedAccounts: [],
  },
  tokenFilters: {
    marketCap: unbounded,
    devHoldings: unbounded,
    topTenHoldings: unbounded,
    numberOfHolders: unbounded,
    volume: unbounded,
    ageMinutes: unbounded,
    bundleHoldings: unbounded,
    sniperHoldings: unbounded,
    launchpad: [],
  },
  tradingPreferences: {
    quickBuyAmountSol: 0.1,
    bigBuyAmountSol: 0.5,
    slippagePercentage: 1,
    mevProtection: false,
    bribeAmountSol: 0.01,
    autoBribe: false,
    priorityFeeSol: 0.0001,
    autoPriorityFee: false,
  },
  exitPreferences: {
    slippagePercentage: 15,
    maxSlippagePercentage: 50,
    priorityFeeSol: 0.0005,
    autoPriorityFee: false,
    mevProtection: false,
  },
  limits: {
    maxOrderSol: null,
    maxCoinSol: null,
    dailyLossSol: null,
    maxAutoPriorityFeeSol: 0.005,
    maxAutoBribeSol: 0.005,
  },
  userSettings: { theme: "system", notifications: true },
};
