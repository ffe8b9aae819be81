import type { Settings } from "../../../protocol/accounts/settings";
import { Refusal } from "../../../protocol/base/errors";
import { sameHandle } from "../../../protocol/posts/handles";
import { type Author, authorOf, listedIn } from "../../../protocol/posts/tiers";
import { isAddress, shortAddress } from "../../../protocol/solana/address";
import { type Lamports, NO_LAMPORTS, percentToBps, solText, solToLamports } from "../../../protocol/solana/money";
import { fold } from "../../../protocol/text/fold";
import { ownPreferences } from "../../../protocol/trading/line/own-preferences";
import { parseRule, type RuleLine } from "../../../protocol/trading/line/rule";
import type { RuleTrigger } from "../../../protocol/trading/line/rule-trigger";
import { type Word, wordsOf } from "../../../protocol/trading/line/words";
import { presetOf, presetTerms } from "../../../protocol/trading/presets";
import type { RuleDraft } from "../../../protocol/trading/rule";
import type { TradeCaps } from "../../accounts/caller";
import { networkFee } from "../../chain/encoding/template";
import type { Sender } from "../../chain/senders/sender";
import { mostOf, withSender } from "../../execution/landing";
import type { PlatformFees } from "../../execution/platform-fees";
import type { CoinStore } from "../../market/coins/coin-store";
import type { FollowedWallets } from "../../market/traders/followed-wallets";
import type { PostFeed } from "../../posts/feed/post-feed";
import type { WatchListSync } from "../../posts/watch-list/watch-list-sync";
import type { TradingWallet, Wallets } from "../../wallets/wallets";
import type { BuyPlan } from "../exits/buy-plan";
import type { Strategies } from "../exits/strategies";
import { describeRule, levelsText } from "./describe-rule";
import { landingOf } from "./rule-buyer";
import { type Bindings, mostFailuresOf, type RuleTerms } from "./rule-state";
import { isWatched } from "./sight";

export interface BindingParts {
  wallets: Wallets;
  followedWallets: FollowedWallets;
  posts: PostFeed;
  coins: CoinStore;
  watching: WatchListSync;
  strategies: Strategies;
  platformFees: PlatformFees;
  sender: Sender | undefined;
}

/** A refusal that one word of the line is to blame for. */
export class WordRefusal extends Refusal {
  constructor(
    message: string,
    readonly word: Word,
  ) {
    super("rule.invalid", word.text ? `"${word.text.slice(0, 60)}": ${message}` : message);
  }
}

/** Room for a buy's token account, and for the accounts that a venue may open at its buyer's cost. */
const MOST_RENT = 7_000_000n;

/** An account that is watched, or that has posted through the webhook. Its id stays the rule's, whoever takes the handle. */
export function findAuthor(
  { watching, posts }: Pick<BindingParts, "watching" | "posts">,
  handle: string,
): Author | undefined {
  const watched = watching.list
    .all()
    .find((account) => sameHandle(account.handle, handle) && account.missing === undefined);
  const seen = posts.since(0).findLast(({ user }) => sameHandle(user.screen_name, handle));
  const author = seen && authorOf(seen.user);
  if (!watched) return author;
  const id = watched.account_id ?? (author?.network === watched.network ? author.id : undefined);
  return { network: watched.network, handle: watched.handle, id };
}

export function requireFilledTiers(
  trigger: RuleTrigger & { on: "posts" },
  line: string,
  { feedTriage }: Settings,
): void {
  const empty = trigger.tiers.find((tier) => !listedIn(feedTriage).some((listed) => listed.tier === tier));
  if (empty) {
    const start = Math.max(0, line.search(new RegExp(`tier\\s*${empty}`, "i")));
    throw new WordRefusal("That tier has no author yet.", { text: `tier${empty}`, start, end: start + "tier1".length });
  }
}

function authorsOf(parts: BindingParts, { trigger }: RuleLine, line: string, settings: Settings): Bindings["authors"] {
  if (trigger.on === "post" && !parts.posts.get(trigger.postId))
    throw new WordRefusal("The feed has no such post.", trigger.word);
  if (trigger.on !== "posts") return [];
  requireFilledTiers(trigger, line, settings);
  return trigger.handles.map((word) => {
    const author = findAuthor(parts, word.text);
    if (author) return { ...author, watched: isWatched(parts.watching, author) };
    throw new WordRefusal("No such author is watched. Add the account in Sources first.", {
      ...word,
      text: `@${word.text}`,
    });
  });
}

/** The rule keeps the address, whatever becomes of the name. */
function followedOf(
  { followedWallets }: BindingParts,
  { trigger }: RuleLine,
  own: TradingWallet,
): Bindings["followed"] {
  if (trigger.on !== "wallet") return undefined;
  const { name: given, word } = trigger;
  const [listed, namesake] = followedWallets
    .of(own.userId)
    .filter(({ address, name }) => (isAddress(given) ? address === given : name !== "" && fold(name) === fold(given)));
  const address = isAddress(given) ? given : listed?.address;
  if (!address) throw new WordRefusal("You follow no such wallet.", word);
  if (namesake)
    throw new WordRefusal("Several followed wallets have that name. Rename one, or give its address.", word);
  if (address === own.address) throw new WordRefusal("A rule cannot copy the wallet that it buys from.", word);
  return { address, name: listed?.name || shortAddress(address) };
}

function requirePostForExits({ trigger, buy }: RuleLine, line: string): void {
  if (!buy.exits?.post_deleted_sell_percentage || trigger.on === "post" || trigger.on === "posts") return;
  const start = Math.max(0, line.toLowerCase().lastIndexOf("deleted"));
  const word = { text: "deleted", start, end: start + "deleted".length };
  throw new WordRefusal("This rule buys on no post, so that level could never fire.", word);
}

function requireStillOnCurve({ coins }: BindingParts, { trigger }: RuleLine, line: string): void {
  const mint = trigger.on === "migrate" && trigger.coin;
  if (!mint || coins.get(mint)?.stage !== "graduated") return;
  const start = Math.max(0, line.indexOf(mint));
  throw new WordRefusal("That coin has already migrated.", { text: mint, start, end: start + mint.length });
}

export function walletOf(
  { wallets }: Pick<BindingParts, "wallets">,
  userId: string,
  { buy }: RuleLine,
  walletId: string | undefined,
): TradingWallet {
  if (walletId !== undefined || !buy.wallets) return wallets.require(userId, walletId);
  const wallet = wallets.of(userId)[Number(buy.wallets.numbers[0]) - 1];
  if (!wallet) throw new WordRefusal("You have no such wallet.", buy.wallets.word);
  return wallet;
}

/** A rule that every check would refuse is refused now, while there is someone to tell. */
function requireWithinLimits(
  { buy, mirror, bindings }: RuleTerms,
  { limits }: Settings,
  caps: TradeCaps | undefined,
): void {
  const amount = BigInt(bindings.amountLamports);
  const over = (limit: string): Refusal => new Refusal("limit.exceeded", `${solText(amount)} is over ${limit}.`);
  if (limits.maxOrderSol !== null && amount > solToLamports(limits.maxOrderSol))
    throw over(`your limit of ${limits.maxOrderSol} SOL per order`);
  if (limits.maxCoinSol !== null && amount > solToLamports(limits.maxCoinSol))
    throw over(`your limit of ${limits.maxCoinSol} SOL per coin`);
  if (!caps) return;
  if (buy.exits || mirror)
    throw new Refusal("apiKey.forbidden", "An API key cannot set exits, since they are not held to its caps.");
  if (amount > caps.perOrder) throw over(`this API key's cap of ${solText(caps.perOrder)} per order`);
  if (percentToBps(bindings.preferences.slippagePercentage) > caps.slippage)
    throw new Refusal("limit.exceeded", `The slippage is over this API key's cap of ${Number(caps.slippage) / 100}%.`);
}

/** An order line only cautions against "sl +20", which is a fall on a buy. Nobody is there when a rule buys. */
function requirePlainStop({ buy }: RuleLine, line: string): void {
  const word = wordsOf(line).find(
    ({ text }, at, words) => text.startsWith("+") && fold(words[at - 1]?.text ?? "") === "sl",
  );
  if (buy.caution && word) throw new WordRefusal("Write a fall as sl 20, or a stop above entry as sl entry+20.", word);
}

export function readRule(line: string): RuleLine {
  const { rule, fault } = parseRule(line);
  if (fault) throw new WordRefusal(fault.message, fault.word);
  requirePostForExits(rule, line);
  requirePlainStop(rule, line);
  return rule;
}

interface BoundBuy extends Pick<Bindings, "preset" | "preferences"> {
  amount: Lamports;
  plan: BuyPlan | undefined;
  /** In words. Undefined if nothing guards the buy. */
  exits: string | undefined;
}

export function bindBuy(
  strategies: Strategies,
  { buy }: RuleLine,
  { userId, walletId, caps }: { userId: string; walletId: string; caps?: TradeCaps },
  settings: Settings,
): BoundBuy {
  const preset = buy.preset ?? settings.presets.active;
  const saved = presetTerms(settings, preset, "buy");
  // As for an order, a key that names no slippage gets the saved one as far as its cap allows.
  const slippagePercentage = Math.min(saved.slippagePercentage, caps ? Number(caps.slippage) / 100 : 100);
  const preferences = { ...saved, slippagePercentage, ...ownPreferences(buy) };
  const amount = buy.lamports ?? solToLamports(preferences.quickBuyAmountSol);
  // Refuses a preset whose strategy has been deleted.
  const plan = strategies.planOfBuy(settings, { preset, exits: buy.exits });
  const strategyId = presetOf(settings, preset).strategyId ?? strategies.idForWallet(walletId);
  const strategy = strategies.of(userId).find(({ id }) => id === strategyId);
  const exits = buy.exits ? levelsText(buy.exits) : strategy && `the strategy ${strategy.name}`;
  return { preset, preferences, amount, plan, exits };
}

/** Gives a line's words their meaning for this user, as things stand. Throws a refusal. */
export function bindRule(
  parts: BindingParts,
  { userId, caps }: { userId: string; caps?: TradeCaps },
  { line, walletId }: RuleDraft,
  settings: Settings,
): { terms: RuleTerms; wallet: TradingWallet } {
  const { strategies, platformFees, sender } = parts;
  const rule = readRule(line);
  const { max } = rule;
  requireStillOnCurve(parts, rule, line);
  const authors = authorsOf(parts, rule, line, settings);
  const wallet = walletOf(parts, userId, rule, walletId);
  const followed = followedOf(parts, rule, wallet);

  const { preset, preferences, amount, exits } = bindBuy(
    strategies,
    rule,
    { userId, walletId: wallet.id, caps },
    settings,
  );
  const { maxAutoPriorityFeeSol, maxAutoBribeSol } = settings.limits;
  const fees = { preferences, maxAutoPriorityFeeSol, maxAutoBribeSol };
  const perOrder = networkFee(NO_LAMPORTS) + mostOf(withSender(landingOf(fees, settings), sender));
  const perBuy = amount + perOrder + platformFees.on(amount).platformFee + MOST_RENT;
  const mostLamports = String(BigInt(max) * perBuy + BigInt(mostFailuresOf(rule)) * perOrder);

  const description = describeRule(rule, { amount, slippagePercent: preferences.slippagePercentage, exits });
  const terms = {
    ...rule,
    bindings: { authors, followed, amountLamports: String(amount), preset, ...fees, mostLamports, description },
  };
  requireWithinLimits(terms, settings, caps);
  return { terms, wallet };
}
