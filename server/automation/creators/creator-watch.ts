import { type Cancel, type Clock, together } from "../../../protocol/base/clock";
import type { Address } from "../../../protocol/solana/address";
import { attempt, type Log } from "../../base/log";
import type { Rpc } from "../../chain/rpc";
import type { AccountWatcher } from "../../chain/subscriptions/account-watcher";
import type { MarketFeed, ObservedTransaction } from "../../market/feed/market-feed";
import type { Prices } from "../../market/prices/prices";
import { CreatorAccount, launchWallets } from "./creator-account";

export interface CreatorWatchParts {
  prices: Pick<Prices, "peek" | "changed">;
  feed: Pick<MarketFeed, "observed">;
  watcher: Pick<AccountWatcher, "watch">;
  rpc: Rpc;
  clock: Clock;
  log: Log;
}

/** Why a sale would go unnoticed: nothing names the creator, or the node does not show how their tokens left. */
export type CreatorProblem = "unknown" | "unreadable";

/** The automations that wait for creators' sales. */
interface Waiters {
  /** For each that waits on the coin: the slot after which a sale counts, and what it has stored of the launch. */
  of(mint: Address): { fromSlot?: number; launchedBy?: Address[] }[];
  onLookedUp(mint: Address, launchedBy: Address[] | undefined, problem: CreatorProblem | null): void;
  onSale(mint: Address, slot: number): void;
}

interface WatchedCoin {
  /** By wallet. */
  accounts: Map<Address, CreatorAccount>;
  /** The wallets that the coin's launch names, once it has been read. */
  launchedBy?: Address[];
  searches: number;
  cancelSearch?: Cancel;
}

/** The pause before each search for a coin's launch. A node may not list a new one yet, and may never list an old one. */
const SEARCH_PAUSES_MS = [0, 2_000, 10_000, 60_000, 600_000];

/**
 * Notices a creator's sale, by watching the token accounts of the creator and of the wallet that signed the launch. It
 * needs no trade logs, and also finds a sale that was made while the server was down.
 */
export class CreatorWatch {
  private readonly watched = new Map<Address, WatchedCoin>();

  constructor(
    private readonly parts: CreatorWatchParts,
    private readonly waiters: Waiters,
  ) {}

  start(): Cancel {
    const { prices, feed } = this.parts;
    return together(
      prices.changed.listen((mint) => this.watched.has(mint) || this.update(mint)),
      feed.observed.listen((observed) => this.inspect(observed)),
      () => [...this.watched.keys()].forEach((mint) => this.forget(mint)),
    );
  }

  /** Watches the coin's creator if anything waits for that sale, and otherwise stops watching. */
  update(mint: Address): void {
    const { waiters } = this;
    const waiting = waiters.of(mint);
    if (waiting.length === 0) return this.forget(mint);
    const coin = this.parts.prices.peek(mint);
    if (!coin?.pool) return;
    const watched: WatchedCoin = this.watched.get(mint) ?? { accounts: new Map(), searches: 0 };
    this.watched.set(mint, watched);
    watched.launchedBy ??= waiting.find(({ launchedBy }) => launchedBy)?.launchedBy;
    const marker = coin.site?.launchMarker;
    if (marker && !watched.launchedBy && !watched.cancelSearch) this.search(mint, marker, watched);

    for (const wallet of [coin.pool.creator ?? [], watched.launchedBy ?? []].flat()) {
      if (watched.accounts.has(wallet)) continue;
      const account = new CreatorAccount(this.parts, wallet, coin.mint, {
        fromSlot: () => Math.min(...waiters.of(mint).map(({ fromSlot }) => fromSlot ?? Infinity)),
        onSale: (slot) => waiters.onSale(mint, slot),
        onUnreadableChanged: () => this.update(mint),
      });
      watched.accounts.set(wallet, account);
    }
    const unreadable = [...watched.accounts.values()].some((account) => account.unreadable);
    const problem = watched.accounts.size === 0 ? "unknown" : unreadable ? "unreadable" : null;
    waiters.onLookedUp(mint, watched.launchedBy, problem);
  }

  /** How long ago the creator's balances were last known to be current. */
  ageMs(mint: Address): number {
    const accounts = this.watched.get(mint)?.accounts.values();
    return accounts ? Math.max(0, ...[...accounts].map((account) => account.ageMs())) : Infinity;
  }

  private forget(mint: Address): void {
    const watched = this.watched.get(mint);
    watched?.cancelSearch?.();
    watched?.accounts.forEach((account) => account.cancel());
    this.watched.delete(mint);
  }

  private search(mint: Address, marker: Address, watched: WatchedCoin): void {
    const { rpc, clock, log } = this.parts;
    const pauseMs = SEARCH_PAUSES_MS[watched.searches++];
    if (pauseMs === undefined) return;
    const read = async (): Promise<void> => {
      watched.launchedBy = await launchWallets(rpc, mint, marker);
    };
    watched.cancelSearch = clock.after(pauseMs, () => {
      void attempt(log, "read a coin's launch", read()).then(() => {
        watched.cancelSearch = undefined;
        if (this.watched.get(mint) === watched) this.update(mint);
      });
    });
  }

  /** If the market feed follows the coin, its trade logs show a sale a little sooner than the account does. */
  private inspect({ slot, events }: ObservedTransaction): void {
    for (const event of events) {
      if (event.kind !== "trade" || event.side !== "sell") continue;
      if (this.watched.get(event.mint)?.accounts.has(event.trader)) this.waiters.onSale(event.mint, slot);
    }
  }
}
