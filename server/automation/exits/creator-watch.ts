import { type Cancel, type Clock, together } from "../../../protocol/base/clock";
import type { Address } from "../../../protocol/solana/address";
import { attempt, type Log } from "../../base/log";
import type { Rpc } from "../../chain/rpc";
import type { AccountWatcher } from "../../chain/subscriptions/account-watcher";
import type { Heartbeat } from "../../chain/subscriptions/heartbeat";
import type { MarketFeed, ObservedTransaction } from "../../market/feed/market-feed";
import type { Prices } from "../../market/prices/prices";
import type { PositionStore } from "../../positions/position-store";
import { CreatorAccount, launchWallets } from "./creator-account";
import type { ExitStore } from "./exit-store";
import type { PositionExits } from "./position-exits";

interface Parts {
  exitStore: ExitStore;
  positionStore: PositionStore;
  prices: Prices;
  feed: Pick<MarketFeed, "observed">;
  watcher: AccountWatcher;
  heartbeat: Heartbeat;
  rpc: Rpc;
  clock: Clock;
  log: Log;
}

interface Watched {
  /** By wallet. */
  accounts: Map<Address, CreatorAccount>;
  /** The wallets that the coin's launch names, once it has been read. */
  launchedBy?: Address[];
  searches: number;
  cancelSearch?: Cancel;
}

/** A node's index may not have a new launch yet, and may never have an old one. */
const SEARCH_PAUSES_MS = [0, 2_000, 10_000, 60_000, 600_000];
const UNKNOWN = "This coin's creator is not known, so “Creator sold” cannot fire.";
const UNREADABLE =
  "Tokens have left the creator's wallet, but the Solana node does not show how, so “Creator sold” cannot fire.";

/**
 * Notices a creator's sale, by watching the token accounts of the person and of the wallet that signed the launch. It
 * needs no trade logs, and also finds a sale that was made while the server was down.
 */
export class CreatorWatch {
  private readonly watched = new Map<Address, Watched>();

  constructor(private readonly parts: Parts) {}

  start(): Cancel {
    const { exitStore, prices, feed } = this.parts;
    for (const guard of exitStore.all()) this.arm(guard, true);
    const known = new WeakSet(exitStore.all());
    return together(
      exitStore.changed.listen((guard) => {
        this.arm(guard, !known.has(guard));
        known.add(guard);
      }),
      exitStore.ended.listen(({ mint }) => this.tend(mint)),
      prices.changed.listen((mint) => this.watched.has(mint) || this.tend(mint)),
      feed.observed.listen((observed) => this.inspect(observed)),
      () => [...this.watched.keys()].forEach((mint) => this.forget(mint)),
    );
  }

  /** A sale counts from the position's buy, or from when the level was set, if that was later. */
  private arm(guard: PositionExits, fromBuy: boolean): void {
    const { exitStore, positionStore, heartbeat } = this.parts;
    const { position, lastTradeSlot } = positionStore.get(guard.wallet.id, guard.mint);
    if (!position?.bought || !guard.armed().some(({ id }) => id === "creator")) {
      exitStore.remember(guard, { creatorWatchedFrom: undefined, creatorSold: undefined });
    } else if (guard.memory.creatorWatchedFrom === undefined) {
      exitStore.remember(guard, { creatorWatchedFrom: fromBuy ? lastTradeSlot : (heartbeat.slot ?? lastTradeSlot) });
    }
    this.tend(guard.mint);
  }

  private waiting(mint: Address): PositionExits[] {
    return [...this.parts.exitStore.onMint(mint)].filter(
      ({ memory }) => memory.creatorWatchedFrom !== undefined && !memory.creatorSold,
    );
  }

  private forget(mint: Address): void {
    const watched = this.watched.get(mint);
    watched?.cancelSearch?.();
    watched?.accounts.forEach((account) => account.cancel());
    this.watched.delete(mint);
  }

  private tend(mint: Address): void {
    const { prices, exitStore } = this.parts;
    const waiting = this.waiting(mint);
    if (waiting.length === 0) return this.forget(mint);
    const coin = prices.peek(mint);
    if (!coin?.pool) return;
    const watched: Watched = this.watched.get(mint) ?? { accounts: new Map(), searches: 0 };
    this.watched.set(mint, watched);
    watched.launchedBy ??= waiting.find(({ memory }) => memory.launchedBy)?.memory.launchedBy;
    const marker = coin.site?.launchMarker;
    if (marker && !watched.launchedBy && !watched.cancelSearch) this.search(mint, marker, watched);

    for (const wallet of [coin.pool.creator ?? [], watched.launchedBy ?? []].flat()) {
      if (watched.accounts.has(wallet)) continue;
      const account = new CreatorAccount(this.parts, wallet, coin.mint, {
        fromSlot: () => Math.min(...this.waiting(mint).map(({ memory }) => memory.creatorWatchedFrom ?? Infinity)),
        onSale: (slot) => this.noteSale(mint, slot),
        onTrouble: () => this.tend(mint),
      });
      watched.accounts.set(wallet, account);
    }
    const unreadable = [...watched.accounts.values()].some((account) => account.unreadable);
    const problem = watched.accounts.size === 0 ? UNKNOWN : unreadable ? UNREADABLE : null;
    const affected = waiting.filter(({ creatorProblem }) => creatorProblem !== problem);
    for (const guard of waiting) {
      guard.creatorProblem = problem;
      exitStore.remember(guard, { launchedBy: watched.launchedBy });
    }
    for (const guard of affected) exitStore.changed.emit(guard);
  }

  private search(mint: Address, marker: Address, watched: Watched): void {
    const { rpc, clock, log } = this.parts;
    const pauseMs = SEARCH_PAUSES_MS[watched.searches++];
    if (pauseMs === undefined) return;
    const read = async (): Promise<void> => {
      watched.launchedBy = await launchWallets(rpc, mint, marker);
    };
    watched.cancelSearch = clock.after(pauseMs, () => {
      void attempt(log, "read a coin's launch", read()).then(() => {
        watched.cancelSearch = undefined;
        if (this.watched.get(mint) === watched) this.tend(mint);
      });
    });
  }

  /** The logs tell of a sale a little sooner, when the market happens to be following the coin. */
  private inspect({ slot, events }: ObservedTransaction): void {
    for (const event of events) {
      if (event.kind !== "trade" || event.side !== "sell") continue;
      if (this.watched.get(event.mint)?.accounts.has(event.trader)) this.noteSale(event.mint, slot);
    }
  }

  private noteSale(mint: Address, slot: number): void {
    const { exitStore } = this.parts;
    for (const guard of this.waiting(mint)) {
      if (slot <= (guard.memory.creatorWatchedFrom ?? Infinity)) continue;
      exitStore.remember(guard, { creatorSold: true });
      exitStore.changed.emit(guard);
    }
  }
}
