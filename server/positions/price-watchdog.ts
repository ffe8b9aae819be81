import { type Cancel, type Clock, together } from "../../protocol/base/clock";
import type { Address } from "../../protocol/solana/address";
import { attempt, type Log } from "../base/log";
import type { AccountWatcher } from "../chain/subscriptions/account-watcher";
import type { MarketFeed } from "../market/feed/market-feed";
import type { Prices } from "../market/prices/prices";
import type { Portfolio } from "./portfolio";
import type { PositionStore } from "./position-store";

interface Parts {
  feed: Pick<MarketFeed, "observed">;
  positionStore: PositionStore;
  portfolio: Portfolio;
  prices: Prices;
  watcher: AccountWatcher;
  clock: Clock;
  log: Log;
}

const GRACE_MS = 500;

/** Reads a held coin's pool when the logs show a trade that the pool's subscription has not delivered. */
export class PriceWatchdog {
  private readonly awaited = new Map<Address, Cancel>();

  constructor(private readonly parts: Parts) {}

  start(): Cancel {
    const { feed, positionStore } = this.parts;
    return together(
      feed.observed.listen(({ slot, events }) => events.forEach(({ mint }) => this.expect(mint, slot))),
      positionStore.changed.listen(({ mint, lastTradeSlot }) => this.expect(mint, lastTradeSlot)),
      () => this.awaited.forEach((cancel) => cancel()),
    );
  }

  private expect(mint: Address, slot: number): void {
    const { portfolio, prices, watcher, clock, log } = this.parts;
    if (portfolio.holdersOf(mint).size === 0 || this.awaited.has(mint)) return;
    const check = (): void => {
      this.awaited.delete(mint);
      const pool = prices.peek(mint)?.pool;
      if (pool) void attempt(log, "read a quiet pool", watcher.catchUp(pool.address, slot));
    };
    this.awaited.set(mint, clock.after(GRACE_MS, check));
  }
}
