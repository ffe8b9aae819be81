import { type Cancel, type Clock, together } from "../../../protocol/base/clock";
import type { Address } from "../../../protocol/solana/address";
import { attempt, type Log } from "../../base/log";
import type { Rpc } from "../../chain/rpc";
import type { AccountWatcher } from "../../chain/subscriptions/account-watcher";
import type { Heartbeat } from "../../chain/subscriptions/heartbeat";
import type { MarketFeed, ObservedTransaction } from "../../market/feed/market-feed";
import type { Prices } from "../../market/prices/prices";
import type { PositionStore } from "../../positions/position-store";
import { awaitsCreatorSale } from "../exits/decide-exits";
import type { ExitRunner, PositionExits } from "../exits/exit-runner";
import { CreatorAccount, launchWallets } from "./creator-account";

interface Parts {
  runner: ExitRunner;
  positionStore: PositionStore;
  prices: Prices;
  feed: Pick<MarketFeed, "observed">;
  watcher: AccountWatcher;
  heartbeat: Heartbeat;
  rpc: Rpc;
  clock: Clock;
  log: Log;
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
const UNKNOWN = "This coin's creator is not known, so “Creator sold” cannot fire.";
const UNREADABLE =
  "Tokens have left the creator's wallet, but the Solana node does not show how, so “Creator sold” cannot fire.";

/**
 * Notices a creator's sale, by watching the token accounts of the creator and of the wallet that signed the launch. It
 * needs no trade logs, and also finds a sale that was made while the server was down.
 */
export class CreatorWatch {
  private readonly watched = new Map<Address, WatchedCoin>();

  constructor(private readonly parts: Parts) {}

  start(): Cancel {
    const { runner, prices, feed } = this.parts;
    for (const exits of runner.all()) this.checkLevel(exits, true);
    const known = new WeakSet(runner.all());
    return together(
      runner.changed.listen((exits) => {
        this.checkLevel(exits, !known.has(exits));
        known.add(exits);
      }),
      runner.removed.listen(({ mint }) => this.updateWatch(mint)),
      prices.changed.listen((mint) => this.watched.has(mint) || this.updateWatch(mint)),
      feed.observed.listen((observed) => this.inspect(observed)),
      () => [...this.watched.keys()].forEach((mint) => this.forget(mint)),
    );
  }

  /** A sale counts from the position's buy, or from when the level was set, if that was later. */
  private checkLevel(exits: PositionExits, fromBuy: boolean): void {
    const { runner, positionStore, heartbeat } = this.parts;
    const { position, lastTradeSlot } = positionStore.get(exits.walletId, exits.mint);
    const slot = fromBuy ? lastTradeSlot : (heartbeat.slot ?? lastTradeSlot);
    runner.dispatch(exits, { type: "creatorWatchChecked", hasBought: Boolean(position?.bought), slot });
    this.updateWatch(exits.mint);
  }

  private waiting(mint: Address): PositionExits[] {
    return this.parts.runner.active(mint).filter(({ state }) => awaitsCreatorSale(state));
  }

  private forget(mint: Address): void {
    const watched = this.watched.get(mint);
    watched?.cancelSearch?.();
    watched?.accounts.forEach((account) => account.cancel());
    this.watched.delete(mint);
  }

  /** Watches the coin's creator if any position waits for that sale, and otherwise stops watching. */
  private updateWatch(mint: Address): void {
    const { prices, runner } = this.parts;
    const waiting = this.waiting(mint);
    if (waiting.length === 0) return this.forget(mint);
    const coin = prices.peek(mint);
    if (!coin?.pool) return;
    const watched: WatchedCoin = this.watched.get(mint) ?? { accounts: new Map(), searches: 0 };
    this.watched.set(mint, watched);
    watched.launchedBy ??= waiting.find(({ state }) => state.saved.launchedBy)?.state.saved.launchedBy;
    const marker = coin.site?.launchMarker;
    if (marker && !watched.launchedBy && !watched.cancelSearch) this.search(mint, marker, watched);

    for (const wallet of [coin.pool.creator ?? [], watched.launchedBy ?? []].flat()) {
      if (watched.accounts.has(wallet)) continue;
      const account = new CreatorAccount(this.parts, wallet, coin.mint, {
        fromSlot: () => Math.min(...this.waiting(mint).map(({ state }) => state.saved.creatorWatchedFrom ?? Infinity)),
        onSale: (slot) => this.noteSale(mint, slot),
        onUnreadableChanged: () => this.updateWatch(mint),
      });
      watched.accounts.set(wallet, account);
    }
    const unreadable = [...watched.accounts.values()].some((account) => account.unreadable);
    const problem = watched.accounts.size === 0 ? UNKNOWN : unreadable ? UNREADABLE : null;
    const affected = waiting.filter(({ state }) => state.creatorProblem !== problem);
    const { launchedBy } = watched;
    for (const exits of waiting) runner.dispatch(exits, { type: "creatorLookedUp", launchedBy, problem });
    for (const exits of affected) runner.markChanged(exits);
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
        if (this.watched.get(mint) === watched) this.updateWatch(mint);
      });
    });
  }

  /** If the market feed follows the coin, its trade logs show a sale a little sooner than the account does. */
  private inspect({ slot, events }: ObservedTransaction): void {
    for (const event of events) {
      if (event.kind !== "trade" || event.side !== "sell") continue;
      if (this.watched.get(event.mint)?.accounts.has(event.trader)) this.noteSale(event.mint, slot);
    }
  }

  private noteSale(mint: Address, slot: number): void {
    const { runner } = this.parts;
    for (const exits of this.waiting(mint)) {
      runner.dispatch(exits, { type: "creatorSold", slot });
      if (exits.state.saved.creatorSold) runner.markChanged(exits);
    }
  }
}
