import type { Address } from "../../protocol/address";
import type { Coin, Launchpad } from "../../protocol/coin";
import { WRAPPED_SOL } from "../../protocol/programs";
import { RecentMap } from "../../protocol/recent-map";
import { Signal } from "../../protocol/signal";
import type { TokenLabel } from "../chain/tokens";
import type { Created, MarketEvent, PoolMints, Traded } from "../venues/venue";
import { Holders } from "./holders";

/** The events of one transaction. */
export interface Sighting {
  signature: string;
  slot: number;
  events: MarketEvent[];
}

export interface CoinState extends TokenLabel {
  mint: Address;
  launchpad: Launchpad;
  quoteMint: Address;
  supply: number;
  createdAt: number | null;
  image: string | null;
  stage: Coin["stage"];
  /** Raw quote units per raw token. */
  price: number | null;
  progress: number | null;
  /** Null unless every trade since the launch has been seen. */
  tally: { volume: number; holders: Holders } | null;
  /** Goes up with every change. */
  version: number;
}

const COINS_KEPT = 20_000;
const NEWEST_KEPT = 60;

/** Every coin that the market has lately mentioned, with the figures that its events add up to. */
export class CoinBook {
  readonly added = new Signal<CoinState>();
  readonly changed = new Signal<CoinState>();
  readonly dropped = new Signal<CoinState>();
  private readonly coins = new RecentMap<Address, CoinState>(COINS_KEPT, (_, coin) => this.dropped.emit(coin));
  private readonly pools = new RecentMap<Address, PoolMints>(COINS_KEPT);
  private latest: CoinState[] = [];

  get(mint: Address): CoinState | undefined {
    return this.coins.get(mint);
  }

  all(): CoinState[] {
    return [...this.coins.values()];
  }

  poolAddresses(): Address[] {
    return [...this.pools.keys()];
  }

  newest(): readonly CoinState[] {
    return this.latest;
  }

  mintsOf(pool: Address): PoolMints | undefined {
    return this.pools.get(pool);
  }

  notePool(pool: Address, mints: PoolMints): void {
    this.pools.set(pool, mints);
  }

  add(coin: CoinState): void {
    this.coins.set(coin.mint, coin);
    this.added.emit(coin);
    this.touch(coin);
  }

  /** Moves a coin that someone is looking at to the back of the queue for being forgotten. */
  keep(coin: CoinState): void {
    this.coins.set(coin.mint, coin);
  }

  touch(coin: CoinState): void {
    coin.version++;
    this.changed.emit(coin);
  }

  /** After a gap in the feed, no running total can be trusted. */
  dropTallies(): void {
    for (const coin of this.coins.values()) {
      if (!coin.tally) continue;
      coin.tally = null;
      this.touch(coin);
    }
  }

  apply(event: MarketEvent, slot: number, now: number): void {
    if (event.kind === "create") return this.launch(event, slot, now);
    const coin = this.coins.get(event.mint);
    if (event.kind === "migrate") this.notePool(event.pool, { baseMint: event.mint, quoteMint: event.quoteMint });
    if (!coin || event.quoteMint !== coin.quoteMint) return;
    if (event.kind === "trade") this.trade(coin, event, slot);
    else Object.assign(coin, { stage: "graduated", progress: 1 });
    this.touch(coin);
  }

  private launch(event: Created, slot: number, now: number): void {
    const { mint, name, symbol, uri, launchpad, quoteMint, price, creator, unixTime } = event;
    const opening = {
      createdAt: unixTime === null ? now : unixTime * 1_000,
      stage: "curve",
      price,
      progress: 0,
      tally: { volume: 0, holders: new Holders(creator, slot) },
    } as const;
    const known = this.coins.get(mint);
    const fixed = { mint, name, symbol, uri, launchpad, quoteMint, supply: Number(event.supply) };
    const coin = known ? Object.assign(known, opening) : { ...fixed, ...opening, image: null, version: 0 };
    if (quoteMint === WRAPPED_SOL && !this.latest.includes(coin)) {
      this.latest = [coin, ...this.latest]
        .sort((a, b) => (b.createdAt ?? 0) - (a.createdAt ?? 0))
        .slice(0, NEWEST_KEPT);
    }
    if (known) this.touch(coin);
    else this.add(coin);
  }

  private trade(coin: CoinState, trade: Traded, slot: number): void {
    if (Number.isFinite(trade.price)) coin.price = trade.price;
    coin.progress = trade.progress ?? 1;
    coin.stage = trade.progress === null ? "graduated" : trade.progress >= 1 ? "migrating" : "curve";
    if (!coin.tally) return;
    coin.tally.volume += Number(trade.quoteAmount);
    coin.tally.holders.apply(trade, slot);
  }
}
