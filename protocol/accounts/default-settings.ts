import { firstPresets, type TradingPreferences } from "../trading/presets";
import { WARNING_WORDS } from "../trading/rule-words";
import type { Settings } from "./settings";

const unbounded = { min: null, max: null };
const tradingPreferences: TradingPreferences = {
  quickBuyAmountSol: 0.1,
  bigBuyAmountSol: 0.5,
  slippagePercentage: 1,
  mevProtection: false,
  bribeAmountSol: 0.01,
  autoBribe: false,
  priorityFeeSol: 0.0001,
  autoPriorityFee: false,
};

export const defaultSettings: Settings = {
  twitterFeed: {
    minFollowerCount: 1_000,
    includeReplies: false,
    blacklistedAccounts: [],
    soundNotificationsEnabled: true,
    capacity: 25,
  },
  believeTweets: {
    believeTweetEnabled: true,
    believeTweetMinFollowers: 0,
    believeTweetMinSmartFollowers: 0,
    believeTweetVerifiedOnly: false,
    believeTweetBlacklistedAccounts: [],
  },
  feedTriage: { tier1: [], tier2: [], tier3: [], highlightedWords: [] },
  rules: { warningWords: WARNING_WORDS },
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
  hidden: { coins: [], developers: [] },
  tradingPreferences,
  presets: { active: 1 },
  ...firstPresets(tradingPreferences),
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
  alerts: { telegram: true, browser: true, fills: true, exits: true, warnings: true, coins: true },
  holdingAlerts: { developerSold: true, authorPosts: true, crash: true, crashPercent: 50 },
  userSettings: { theme: "system", notifications: true },
};
