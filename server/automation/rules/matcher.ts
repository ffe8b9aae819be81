import { LRUCache } from "lru-cache";
import { type Cancel, type Clock, together } from "../../../protocol/base/clock";
import { Signal } from "../../../protocol/base/signal";
import type { Post } from "../../../protocol/posts/post";
import type { Address } from "../../../protocol/solana/address";
import type { UserSettings } from "../../accounts/user-settings";
import type { CoinState } from "../../market/coins/coin-state";
import type { ObservedTransaction } from "../../market/feed/market-feed";
import type { Market } from "../../market/market";
import type { HeardTrade, TraderFeed } from "../../market/traders/trader-feed";
import type { PostFeed } from "../../posts/feed/post-feed";
import type { ArmedRules } from "./armed-rules";
import { type CandidateParts, Candidates } from "./candidates";
import { chooseCoin, msUntilReview } from "./choose-coin";
import type { MatchLog } from "./match-log";
import { type CoinEvent, type Occasion, occasionOfCoin, occasionOfPost, occasionOfWallet } from "./occasions";
import type { RuleBuyer } from "./rule-buyer";
import type { ArmedRule } from "./rule-state";

export interface MatcherParts extends CandidateParts {
  posts: PostFeed;
  market: Market;
  traderFeed: TraderFeed;
  settings: UserSettings;
  buyStaleMs: number;
  clock: Clock;
}

interface Match {
  rule: ArmedRule;
  occasion: Occasion;
  /** On the monotonic clock. */
  openedAt: number;
}

const MOST_UNDECIDED = 2_000;
/** A coin's price counts as followed if it is this recent. */
const FOLLOWED_MS = 60_000;
/** A migration may take this long after its curve was last seen trading. */
const MIGRATING_MS = 120_000;

export const coinEventOf = (
  on: CoinEvent["on"],
  { mint, symbol, launchpad, creator }: CoinState,
  ageMs: number,
): CoinEvent => ({
  on,
  mint,
  symbol,
  launchpad,
  creators: creator ? [creator] : [],
  ageMs,
});

/** Shows each post, launch, migration and followed buy to the armed rules, and keeps asking about a match until it is decided. */
export class Matcher {
  readonly candidates: Candidates;
  /** The undecided matches have been looked at again, or would have been if there were any. */
  readonly reviewed = new Signal();
  private readonly undecided = new Set<Match>();
  /** The rules that have matched each post. */
  private readonly met = new LRUCache<string, Set<ArmedRule>>({ max: 5_000 });
  /** When each coin was last known to be on its curve, on the monotonic clock. */
  private readonly onCurveAt = new WeakMap<CoinState, number>();
  private cancelReview: Cancel | undefined;
  private running = false;

  constructor(
    private readonly parts: MatcherParts,
    private readonly armed: ArmedRules,
    private readonly buyer: RuleBuyer,
    private readonly log: MatchLog,
  ) {
    this.candidates = new Candidates(parts, () => this.review());
  }

  start(): Cancel {
    const { posts, market, coins, traderFeed } = this.parts;
    this.running = true;
    return together(
      posts.delivered.listen(({ post, missed }) => this.takePost(post, missed)),
      posts.deleted.listen((ids) =>
        this.drop(({ occasion }) => ids.includes(occasion.post?.id_str ?? ""), "The post was deleted."),
      ),
      market.happened.listen((observed) => this.takeLaunches(observed)),
      traderFeed.traded.listen((trade) => trade.side === "buy" && this.takeWalletBuy(trade.wallet, trade)),
      traderFeed.unread.listen((wallet) => this.takeWalletBuy(wallet)),
      coins.changed.listen((coin) => this.takeStage(coin)),
      () => {
        this.drop(() => true, "The server stopped before it was decided.");
        this.cancelReview?.();
        this.running = false;
      },
    );
  }

  open(rule: ArmedRule, occasion: Occasion): void {
    if (this.undecided.size >= MOST_UNDECIDED) occasion.trap ??= "Too many matches were waiting for their coins.";
    this.decide({ rule, occasion, openedAt: this.parts.clock.monotonic() });
  }

  isWaiting(rule: ArmedRule): boolean {
    return [...this.undecided].some((match) => match.rule === rule);
  }

  /** Skips the undecided matches that `which` picks. */
  drop(which: (match: Match) => boolean, reason: string): void {
    for (const match of [...this.undecided].filter(which)) {
      this.undecided.delete(match);
      this.log.skip(match.rule, match.occasion, match.occasion.addresses[0] ?? null, reason);
    }
  }

  private takePost(post: Post, missed: boolean): void {
    const { posts, settings, clock } = this.parts;
    const arrival = {
      post,
      missed,
      isRepeat: false,
      parent: posts.get(post.in_reply_to_status_id_str ?? ""),
      now: clock.now(),
    };
    const met = this.met.get(post.id_str) ?? new Set();
    for (const rule of this.armed.on(post)) {
      const saved = settings.loaded.get(rule.row.user_id);
      const occasion =
        saved && occasionOfPost(rule.terms, met.has(rule) ? { ...arrival, isRepeat: true } : arrival, saved);
      if (!occasion) continue;
      this.met.set(post.id_str, met.add(rule));
      this.open(rule, occasion);
    }
  }

  private takeLaunches({ events, at }: ObservedTransaction): void {
    const { coins, clock } = this.parts;
    for (const event of events) {
      const coin = event.kind === "create" && coins.get(event.mint);
      if (!coin) continue;
      this.candidates.noteLaunch(coin);
      const launch = coinEventOf("launch", coin, clock.now() - (at ?? clock.now()));
      this.takeCoinEvent({
        ...launch,
        creators: [...launch.creators, event.creator],
        signer: event.signer,
      });
      this.review();
    }
  }

  private takeStage(coin: CoinState): void {
    const now = this.parts.clock.monotonic();
    if (coin.stage === "curve" && now - coin.pricedAt < FOLLOWED_MS) this.onCurveAt.set(coin, now);
    const onCurveAt = coin.stage === "graduated" ? this.onCurveAt.get(coin) : undefined;
    if (onCurveAt === undefined) return;
    this.onCurveAt.delete(coin);
    this.takeCoinEvent(coinEventOf("migrate", coin, now - onCurveAt < MIGRATING_MS ? 0 : now - onCurveAt));
  }

  private takeCoinEvent(event: CoinEvent): void {
    for (const rule of this.armed.all) {
      const occasion = occasionOfCoin(rule.terms, event);
      if (occasion) this.open(rule, occasion);
    }
  }

  private takeWalletBuy(wallet: Address, buy?: HeardTrade): void {
    for (const rule of this.armed.all) {
      const occasion = occasionOfWallet(rule.terms, wallet, buy);
      if (occasion) this.open(rule, occasion);
    }
  }

  private review(): void {
    this.cancelReview?.();
    this.cancelReview = undefined;
    for (const match of [...this.undecided]) this.decide(match);
    this.reviewed.emit();
  }

  private decide(match: Match): void {
    const { buyStaleMs, clock } = this.parts;
    const { rule, occasion, openedAt } = match;
    const { terms, buys } = rule;
    const settings = this.parts.settings.loaded.get(rule.row.user_id);
    if (!settings || !this.running) return;
    const waitedMs = clock.monotonic() - openedAt;
    const known = this.candidates.known(terms, occasion);
    const choice = chooseCoin(terms, occasion, { ...known, buys, settings, waitedMs, buyStaleMs, now: clock.now() });
    if (choice.type === "wait") {
      this.undecided.add(match);
      this.cancelReview ??= clock.after(msUntilReview(clock.now()), () => this.review());
      return this.candidates.read(terms, occasion);
    }
    this.undecided.delete(match);
    if (choice.type === "skip") return this.log.skip(rule, occasion, choice.mint, choice.reason);
    // A rule that waits for figures or for a coin falls due only now. Any other has been due since the occasion.
    const wasGiven = known.lookups.some((one) => one.is === "coin" && one.candidate.coin.mint === choice.mint);
    const hasWaited = terms.conditions.length > 0 || !wasGiven;
    this.buyer.buy(rule, occasion, choice.mint, hasWaited ? clock.monotonic() : openedAt);
  }
}
