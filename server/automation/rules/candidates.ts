import { LRUCache } from "lru-cache";
import { type Clock } from "../../../protocol/base/clock";
import { messageOf, Refusal } from "../../../protocol/base/errors";
import type { Address } from "../../../protocol/solana/address";
import { NotAMint } from "../../chain/tokens";
import type { CoinRefresher } from "../../market/coins/coin-refresher";
import type { CoinResolver } from "../../market/coins/coin-resolver";
import type { CoinState } from "../../market/coins/coin-state";
import type { CoinStore } from "../../market/coins/coin-store";
import type { LinkedCoin, PostLinks } from "../../market/links/post-links";
import type { CoinViews } from "../../market/lists/coin-views";
import { type Candidate, type ChoiceFacts, linkedFor, type Lookup } from "./choose-coin";
import type { Occasion } from "./occasions";
import type { RuleTerms } from "./rule-state";
import { needsTrades } from "./sight";

export interface CandidateParts {
  coins: CoinStore;
  coinViews: CoinViews;
  coinResolver: CoinResolver;
  coinRefresher: CoinRefresher;
  postLinks: PostLinks;
  clock: Clock;
}

type Known = Pick<ChoiceFacts, "lookups" | "linked">;

/** How long after a launch is heard its first slot, and the three after it, have all been heard too. */
const SETTLED_AFTER_MS = { bundle: 500, sniper: 1_700 };
/** An address that is no coin keeps that answer for longer than a match waits, but not for ever: it may get a pool. */
const ASK_AGAIN_MS = { unread: 200, other: 120_000 };
/** A post can draw hundreds of copycats, and each one's figures cost reads. */
const MOST_READ = 10;
const UNKNOWN_ADDRESS = "The node did not know the address before the buy went stale.";

type Miss = Exclude<Lookup, { is: "coin" }>;

function lookupOf(error: unknown): Miss {
  if (error instanceof NotAMint && error.isWallet)
    return { is: "other", reason: "The address is a wallet, and not a coin." };
  if (error instanceof NotAMint && !error.exists) return { is: "unread", reason: UNKNOWN_ADDRESS };
  const isFinal = error instanceof Refusal && error.code !== "chain.unavailable";
  return { is: isFinal ? "other" : "unread", reason: messageOf(error) };
}

/** Finds the coins that an occasion may mean, with their figures as the server knows them now. */
export class Candidates {
  /** When each launch was heard, on the monotonic clock. */
  private readonly heardAt = new WeakMap<CoinState, number>();
  /** Shared by all rules, so that a post which many of them match is looked up once. */
  private readonly lookups = new LRUCache<Address, { answer: Miss; askAt: number }>({ max: 1_000 });

  constructor(
    private readonly parts: CandidateParts,
    /** Called when a lookup has been answered. */
    private readonly onAnswer: () => void,
  ) {}

  noteLaunch(coin: CoinState): void {
    this.heardAt.set(coin, this.parts.clock.monotonic());
  }

  /** From memory. */
  known(terms: RuleTerms, occasion: Occasion): Known {
    return this.describe(occasion.addresses, this.linkedTo(terms, occasion));
  }

  /** The same, with every coin that any rule could choose from. */
  all({ addresses, post }: Pick<Occasion, "addresses" | "post">): Known {
    return this.describe(addresses, post ? this.parts.postLinks.of(post.id_str, post) : []);
  }

  lookUpAll(addresses: Address[]): void {
    for (const address of addresses) if (!this.parts.coins.at(address)) this.lookUp(address);
  }

  /** Starts the reads that an undecided occasion waits for. */
  read(terms: RuleTerms, occasion: Occasion): void {
    const { coins, coinRefresher } = this.parts;
    this.lookUpAll(occasion.addresses);
    const named = occasion.addresses.flatMap((address) => coins.at(address) ?? []);
    const linked = this.linkedTo(terms, occasion).map(({ coin }) => coin);
    // The curve feed prices a launch, so only its trades may need reading.
    if (terms.trigger.on === "launch") {
      if (needsTrades(terms)) for (const coin of named) coinRefresher.want(coin, "judged");
    } else if (terms.conditions.length > 0 || terms.trigger.on === "post" || linked.length > 1)
      for (const coin of [...named, ...linked].slice(0, MOST_READ)) coinRefresher.want(coin, "listed");
  }

  private linkedTo(terms: RuleTerms, { post }: Occasion): LinkedCoin[] {
    // A buy on an address does not wait for links that it will not use.
    if (!post || (terms.trigger.on === "posts" && terms.trigger.pick === "ca")) return [];
    return linkedFor(terms, post, this.parts.postLinks.of(post.id_str, post));
  }

  private describe(addresses: Address[], links: LinkedCoin[]): Known {
    const lookups = addresses.map((address): Lookup => {
      const coin = this.parts.coins.at(address);
      if (coin) return { is: "coin", candidate: this.candidateOf(coin) };
      const last = this.lookups.get(address);
      const holds = last && (last.answer.is === "unread" || this.parts.clock.monotonic() < last.askAt);
      return holds ? last.answer : { is: "unread", reason: UNKNOWN_ADDRESS };
    });
    const linked = links.map(({ coin, link }) => {
      const candidate = this.candidateOf(coin);
      return { ...candidate, coin: { ...candidate.coin, link } };
    });
    return { lookups, linked };
  }

  private candidateOf(state: CoinState): Candidate {
    const { coinViews, clock } = this.parts;
    const coin = coinViews.coin(state);
    const heardMs = clock.monotonic() - (this.heardAt.get(state) ?? -Infinity);
    // Until then a share of 0 means only that those buys have not been heard yet.
    const bundlePercentage = heardMs < SETTLED_AFTER_MS.bundle ? null : coin.bundlePercentage;
    const sniperPercentage = heardMs < SETTLED_AFTER_MS.sniper ? null : coin.sniperPercentage;
    return { coin: { ...coin, bundlePercentage, sniperPercentage }, traits: state.traits };
  }

  private lookUp(address: Address): void {
    const { coinResolver, clock } = this.parts;
    const last = this.lookups.get(address);
    if (last && clock.monotonic() < last.askAt) return;
    const entry = {
      answer: { is: "unread", reason: last?.answer.is === "unread" ? last.answer.reason : UNKNOWN_ADDRESS } as Miss,
      askAt: Infinity,
    };
    this.lookups.set(address, entry);
    void coinResolver
      .coinAt(address)
      .then(
        () => this.lookups.delete(address),
        (error: unknown) => {
          entry.answer = lookupOf(error);
          entry.askAt = clock.monotonic() + ASK_AGAIN_MS[entry.answer.is];
        },
      )
      .then(this.onAnswer);
  }
}
