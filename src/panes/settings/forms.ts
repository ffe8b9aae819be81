import { launchpadSchema } from "../../../protocol/market/coin";
import { bribe, priorityFee, slippage, toggle } from "./controls";
import { type Form, form } from "./form";
import { COUNT, DOLLARS, MINUTES, PERCENT, SOL } from "./units";
import { AUTHORS, HANDLES, WORDS } from "./lists";

const blacklist = { kind: "list", list: HANDLES, label: "Blacklisted Accounts" } as const;
const followers = { kind: "number", unit: COUNT, step: 100 } as const;
const limit = { kind: "number", unit: SOL, step: 0.1, blank: "No limit" } as const;
const dollars = { kind: "range", unit: DOLLARS, step: 1_000 } as const;
const holdings = { kind: "range", unit: PERCENT, step: 1 } as const;

const twitterFeed = form({
  name: "twitterFeed",
  description: "Which posts reach the feed.",
  saved: "Twitter feed settings have been saved successfully.",
  failed: "An error occurred while saving Twitter feed settings. Please try again.",
  fields: [
    { ...followers, key: "minFollowerCount", label: "Minimum Follower Count" },
    { kind: "number", unit: COUNT, step: 25, key: "capacity", label: "Posts to Keep" },
    { ...toggle, key: "includeReplies", label: "Include Replies" },
    {
      ...toggle,
      key: "soundNotificationsEnabled",
      label: "Sound Notifications",
      hint: "Plays for each new post that passes the filters, Believe posts included.",
    },
    { ...blacklist, key: "blacklistedAccounts" },
  ],
});

const believeTweets = form({
  name: "believeTweets",
  description: "Posts that launch a coin. These filters apply to them in place of the feed's.",
  saved: "Believe tweet settings have been saved successfully.",
  failed: "An error occurred while saving Believe tweet settings. Please try again.",
  fields: [
    { ...toggle, key: "believeTweetEnabled", label: "Show Believe Tweets" },
    { ...followers, key: "believeTweetMinFollowers", label: "Minimum Followers", blank: "No minimum" },
    {
      ...followers,
      step: 1,
      key: "believeTweetMinSmartFollowers",
      label: "Minimum Smart Followers",
      hint: "An unknown count passes.",
    },
    { ...toggle, key: "believeTweetVerifiedOnly", label: "Verified Accounts Only" },
    { ...blacklist, key: "believeTweetBlacklistedAccounts" },
  ],
});

const feedTriage = form({
  name: "feedTriage",
  description: "Each tier has its own mark and sound, and no minimum of followers hides its authors.",
  saved: "Tiers and highlighted words have been saved successfully.",
  failed: "An error occurred while saving tiers and highlighted words. Please try again.",
  fields: [
    { kind: "list", list: AUTHORS, key: "tier1", label: "Tier 1 Authors" },
    { kind: "list", list: AUTHORS, key: "tier2", label: "Tier 2 Authors" },
    { kind: "list", list: AUTHORS, key: "tier3", label: "Tier 3 Authors" },
    { kind: "list", list: WORDS, key: "highlightedWords", label: "Highlighted Words" },
  ],
});

const rules = form({
  name: "rules",
  description: "A rule skips a post that holds any of these words, since it may be warning against its coin.",
  saved: "The warning words have been saved successfully.",
  failed: "An error occurred while saving the warning words. Please try again.",
  fields: [{ kind: "list", list: WORDS, key: "warningWords", label: "Warning Words" }],
});

const tokenFilters = form({
  name: "tokenFilters",
  description: "Both ends count. A blank is no bound, and an unknown figure passes.",
  saved: "Token filter settings have been saved successfully.",
  failed: "An error occurred while saving token filter settings. Please try again.",
  fields: [
    { ...dollars, key: "marketCap", label: "Market Cap" },
    { ...dollars, key: "volume", label: "Volume" },
    { kind: "range", unit: COUNT, step: 1, key: "numberOfHolders", label: "Number of Holders" },
    { kind: "range", unit: MINUTES, step: 1, key: "ageMinutes", label: "Age" },
    { ...holdings, key: "devHoldings", label: "Dev Holdings" },
    { ...holdings, key: "topTenHoldings", label: "Top 10 Holdings" },
    { ...holdings, key: "bundleHoldings", label: "Bundle Holdings" },
    { ...holdings, key: "sniperHoldings", label: "Sniper Holdings" },
    {
      kind: "anyOf",
      key: "launchpad",
      label: "Launchpads",
      hint: "With none chosen, all are shown.",
      options: launchpadSchema.options.map((value) => ({ value, label: value })),
    },
  ],
});

const exitPreferences = form({
  name: "exitPreferences",
  description: "How stops and take-profits sell. Slippage widens on each retry, up to the cap.",
  saved: "Exit preferences have been saved successfully.",
  failed: "An error occurred while saving exit preferences. Please try again.",
  fields: [
    { ...slippage, key: "slippagePercentage", label: "Exit Slippage" },
    { ...slippage, key: "maxSlippagePercentage", label: "Slippage Cap" },
    {
      ...toggle,
      key: "mevProtection",
      label: "Send Exits Through Jito",
      hint: "Pays the active preset's bribe for sales, or else its bribe for buys. An exit never waits for Jito.",
    },
    { ...toggle, key: "autoPriorityFee", label: "Automatic Exit Fee" },
    { ...priorityFee, key: "priorityFeeSol", label: "Exit Fee", shown: (now) => !now.autoPriorityFee },
  ],
});

const limits = form({
  name: "limits",
  description: "Limits hold back buys, never sales, exits or withdrawals.",
  saved: "Limits have been saved successfully.",
  failed: "An error occurred while saving limits. Please try again.",
  fields: [
    { ...limit, key: "maxOrderSol", label: "Most per Order" },
    { ...limit, key: "maxCoinSol", label: "Most per Coin" },
    { ...limit, key: "dailyLossSol", label: "Daily Loss Lock", hint: "Locks buys until midnight UTC." },
    { ...priorityFee, key: "maxAutoPriorityFeeSol", label: "Cap on Automatic Fees" },
    { ...bribe, key: "maxAutoBribeSol", label: "Cap on Automatic Bribes" },
  ],
});

const alerts = form({
  name: "alerts",
  description: "What reaches you away from the terminal. Messages keeps everything either way.",
  saved: "Alert settings have been saved successfully.",
  failed: "An error occurred while saving alert settings. Please try again.",
  fields: [
    { ...toggle, key: "telegram", label: "Send to Telegram", hint: "Works with every tab closed." },
    { ...toggle, key: "browser", label: "Notify in the Browser", hint: "While a tab is open but not in use." },
    { ...toggle, key: "fills", label: "Fills" },
    { ...toggle, key: "exits", label: "Fired Exits and Resting Orders" },
    { ...toggle, key: "coins", label: "Alerts on Coins" },
    { ...toggle, key: "warnings", label: "Failures and Dead Feeds" },
  ],
});

const holdingAlerts = form({
  name: "holdingAlerts",
  description: "Every coin that you buy has these, with or without a stop.",
  saved: "Alerts on holdings have been saved successfully.",
  failed: "An error occurred while saving alerts on holdings. Please try again.",
  fields: [
    { ...toggle, key: "developerSold", label: "The Developer Sells" },
    {
      ...toggle,
      key: "authorPosts",
      label: "The Author Posts Again",
      hint: "About the coin that you bought on their post, or with another address.",
    },
    { ...toggle, key: "crash", label: "The Price Crashes", hint: "Fast or slow, from its peak since you bought." },
    { kind: "number", unit: PERCENT, step: 5, key: "crashPercent", label: "Fall That Counts as a Crash" },
  ],
});

const userSettings = form({
  name: "userSettings",
  description: "These follow you to every browser.",
  saved: "Theme and notification settings have been saved successfully.",
  failed: "An error occurred while saving theme and notification settings. Please try again.",
  fields: [
    {
      kind: "oneOf",
      key: "theme",
      label: "Theme",
      options: ["Light", "Dark", "System"].map((label) => ({ value: label.toLowerCase(), label })),
    },
    {
      ...toggle,
      key: "notifications",
      label: "Exit and Warning Toasts",
      hint: "Alerts on coins too. Messages keeps them whether this is on or off.",
    },
  ],
});

export const feedForms: Form[] = [twitterFeed, believeTweets];
export const otherForms: Form[] = [
  tokenFilters,
  feedTriage,
  rules,
  exitPreferences,
  limits,
  userSettings,
  holdingAlerts,
  alerts,
];
