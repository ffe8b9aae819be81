import type { Settings } from "../../protocol/accounts/settings";
import { authorNetworkSchema } from "../../protocol/posts/post";
import type { Author } from "../../protocol/posts/tiers";
import type { ReplayRequest } from "../../protocol/research/replay";
import { percentToBps, solText } from "../../protocol/solana/money";
import { levelsOf } from "../../protocol/trading/levels";
import { type RuleLine, ruleWordsOf } from "../../protocol/trading/line/rule";
import type { Strategies } from "../automation/exits/strategies";
import { bindBuy, readRule, requireFilledTiers, walletOf, WordRefusal } from "../automation/rules/bind-rule";
import { manualLanding } from "../execution/landing";
import type { Wallets } from "../wallets/wallets";
import type { Trade } from "./replay/job";
import type { TradeTerms } from "./replay/paper-account";
import type { ReplayedRule } from "./replay/replay-rule";

/** What a line's words mean to one user on one server. */
export interface ReplayContext {
  userId: string;
  settings: Settings;
  strategies: Strategies;
  /** The wallet whose strategy would guard the rule's buys. Empty if the user has none. */
  walletIdOf: (rule: RuleLine) => string;
  findAuthor: (handle: string) => Author | undefined;
  simulated: boolean;
  server: Pick<TradeTerms, "delayMs" | "buyStaleMs" | "mostFeeBps" | "senderTip" | "platformFeeRate">;
}

export function walletChooser(wallets: Wallets, userId: string, walletId?: string): ReplayContext["walletIdOf"] {
  const hasWallet = walletId !== undefined || wallets.hasPrimary(userId);
  return (rule) => (hasWallet || rule.buy.wallets ? walletOf({ wallets }, userId, rule, walletId).id : "");
}

function tradeOf(rule: RuleLine, context: ReplayContext, bought?: string): Trade {
  const { userId, settings, strategies, simulated, server } = context;
  const walletId = context.walletIdOf(rule);
  const { amount, preferences, plan, exits } = bindBuy(strategies, rule, { userId, walletId }, settings);
  const { slippagePercentage } = preferences;
  const terms = {
    ...server,
    amount,
    slippage: percentToBps(slippagePercentage),
    landing: manualLanding(preferences, settings),
    levels: plan ? levelsOf(plan) : strategies.configFor(walletId).levels,
    settings,
  };
  const ending = exits ? `Exits: ${exits}.` : "No exit is set, so each is held until its recording ends.";
  const description = `Buys ${bought ?? solText(amount)} with ${slippagePercentage}% slippage. ${ending}`;
  return { terms, simulated, description };
}

/** Throws a refusal that names the word to blame. */
export function bindReplay(
  { line, everyPost }: ReplayRequest,
  context: ReplayContext,
): Trade & { replayed: ReplayedRule } {
  const rule = readRule(line);
  const { trigger } = rule;
  if (trigger.on !== "posts") {
    const [, word = { text: "", start: 0, end: 0 }] = ruleWordsOf(line);
    throw new WordRefusal("Only a rule on authors' posts can be replayed, since only posts are recorded.", word);
  }
  requireFilledTiers(trigger, line, context.settings);
  // An account that is no longer watched may still be in the recordings.
  const named = trigger.handles.map(({ text: handle }) => ({ handle, author: context.findAuthor(handle) }));
  const authors = named.flatMap(({ handle, author }): Author[] =>
    author ? [author] : authorNetworkSchema.options.map((network) => ({ network, handle })),
  );
  const unknownHandles = named.flatMap(({ handle, author }) => (author ? [] : handle));
  const max = everyPost ? Infinity : rule.max;
  return { ...tradeOf(rule, context), replayed: { rule: { ...rule, max, bindings: { authors } }, unknownHandles } };
}

/** The active preset's quick buy of the leading coin of every post, with that buy's exits. A score fills in each author. */
const usualLine = ({ settings }: ReplayContext): string => `when @author coin buy p${settings.presets.active}`;

export const bindUsualTrade = (context: ReplayContext): ReturnType<typeof bindReplay> =>
  bindReplay({ line: usualLine(context), everyPost: true }, context);

/** The usual trade's slippage, fees and exits, for the journal's trips. Each brings its own amount. */
export const bindTrips = (context: ReplayContext): Trade =>
  tradeOf(readRule(usualLine(context)), context, "what each trip did,");
