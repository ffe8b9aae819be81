import type { Address } from "../../protocol/address";
import { type Cancel, together } from "../../protocol/clock";
import type { AccountWatcher } from "../chain/account-watcher";
import type { Heartbeat } from "../chain/heartbeat";
import type { Rpc } from "../chain/rpc";
import { readTokenAccount } from "../chain/tokens";
import { attempt, type Log } from "../log";
import type { Sighting } from "../market/coin-book";
import type { MarketFeed } from "../market/market-feed";
import type { Prices } from "../market/prices";
import type { Books } from "../trading/books";
import { EventDecoder } from "../venues/decoding";
import { holdingOf } from "../venues/token-instructions";
import type { Guard } from "./guard";
import type { Guards } from "./guards";

interface Parts {
  guards: Guards;
  books: Books;
  prices: Prices;
  feed: Pick<MarketFeed, "sighted">;
  watcher: AccountWatcher;
  heartbeat: Heartbeat;
  rpc: Rpc;
  log: Log;
}

interface Watched {
  creator: Address;
  cancel: Cancel;
  /** The creator's balance when its transactions were last read to the end. */
  explained: bigint | undefined;
  reading: boolean;
}

const MOST_TRANSACTIONS = 50;

/**
 * Notices a creator's sale. The logs tell of it soonest. The creator's token account is watched too, and its
 * transactions are read when it changes, which catches a sale made while the logs, or the server, were down.
 */
export class CreatorWatch {
  private readonly watched = new Map<Address, Watched>();
  private readonly decoder = new EventDecoder();

  constructor(private readonly parts: Parts) {}

  start(): Cancel {
    const { guards, prices, feed } = this.parts;
    for (const guard of guards.all()) this.arm(guard, true);
    const known = new WeakSet(guards.all());
    return together(
      guards.changed.listen((guard) => {
        this.arm(guard, !known.has(guard));
        known.add(guard);
      }),
      guards.ended.listen(({ mint }) => this.tend(mint)),
      prices.changed.listen((mint) => this.watched.has(mint) || this.tend(mint)),
      feed.sighted.listen((sighting) => this.inspect(sighting)),
      () => this.watched.forEach(({ cancel }) => cancel()),
    );
  }

  /** A sale counts from the position's buy, or from when the level was set, if that was later. */
  private arm(guard: Guard, fromBuy: boolean): void {
    const { guards, books, heartbeat } = this.parts;
    const { position, lastTradeSlot } = books.get(guard.wallet.id, guard.mint);
    if (!position?.bought || !guard.armed().some(({ id }) => id === "creator")) {
      guards.remember(guard, { creatorWatchedFrom: undefined, creatorSold: undefined });
    } else if (guard.memory.creatorWatchedFrom === undefined) {
      guards.remember(guard, { creatorWatchedFrom: fromBuy ? lastTradeSlot : (heartbeat.slot ?? lastTradeSlot) });
    }
    this.tend(guard.mint);
  }

  private waiting(mint: Address): Guard[] {
    return [...this.parts.guards.onMint(mint)].filter(
      ({ memory }) => memory.creatorWatchedFrom !== undefined && !memory.creatorSold,
    );
  }

  private tend(mint: Address): void {
    const { prices, watcher, log } = this.parts;
    if (this.waiting(mint).length === 0) {
      this.watched.get(mint)?.cancel();
      this.watched.delete(mint);
      return;
    }
    const coin = prices.peek(mint);
    const creator = coin?.pool?.creator;
    if (this.watched.has(mint) || !coin || !creator) return;
    const account = holdingOf(creator, coin.mint);
    const { cancel } = watcher.watch([account], ([state]) => {
      void attempt(
        log,
        "read a creator's transactions",
        this.explain(mint, account, readTokenAccount(state)?.amount ?? 0n),
      );
    });
    this.watched.set(mint, { creator, cancel, explained: undefined, reading: false });
  }

  private async explain(mint: Address, account: Address, balance: bigint): Promise<void> {
    const { rpc } = this.parts;
    const watched = this.watched.get(mint);
    if (!watched || watched.reading || watched.explained === balance) return;
    watched.reading = true;
    try {
      const from = Math.min(...this.waiting(mint).map(({ memory }) => memory.creatorWatchedFrom ?? Infinity));
      const entries = (await rpc.signaturesFor(account, MOST_TRANSACTIONS)).filter(
        ({ slot, err }) => slot > from && err === null,
      );
      let accountedFor = watched.explained === undefined && entries.length === 0;
      for (const { signature, slot } of entries) {
        const transaction = await rpc.transaction(signature);
        if (!transaction) return;
        accountedFor ||= (transaction.tokensAfter.find((held) => held.account === account)?.amount ?? 0n) === balance;
        this.inspect({ slot, events: this.decoder.fromTransaction(transaction) });
      }
      // A node's index can trail its accounts, so a change with no transaction to show for it is looked at again.
      if (accountedFor) watched.explained = balance;
    } finally {
      watched.reading = false;
    }
  }

  private inspect({ slot, events }: Pick<Sighting, "slot" | "events">): void {
    const { guards } = this.parts;
    for (const event of events) {
      if (event.kind !== "trade" || event.side !== "sell" || event.trader !== this.watched.get(event.mint)?.creator)
        continue;
      for (const guard of this.waiting(event.mint)) {
        if (slot <= (guard.memory.creatorWatchedFrom ?? Infinity)) continue;
        guards.remember(guard, { creatorSold: true });
        guards.changed.emit(guard);
      }
    }
  }
}
