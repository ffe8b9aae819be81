import type { Candle, MarketTrade } from "../../protocol/chart";
import { Candles, type PriceMove } from "./candles";

/** Amounts are raw. */
export interface TapedTrade extends Omit<MarketTrade, "role"> {
  slot: number;
}

const RECENT_TRADES = 30;
const MOST_CREATOR_SALES = 50;
const MOST_GAPS = 20;

/** What a coin's chart draws. Prices are in raw quote units per raw token. */
export class Tape {
  /** Oldest first. */
  readonly recent: TapedTrade[] = [];
  readonly creatorSales: TapedTrade[] = [];
  /** Unix seconds after which trades were missed. */
  gaps: number[] = [];
  /** Goes up when anything but the last candle changes. */
  revision = 0;
  private readonly bySecond = new Candles(1, 3_600);
  private readonly byMinute = new Candles(60, 2_880);
  private lastTime = 0;

  get size(): number {
    return this.recent.length + (this.bySecond.size + this.byMinute.size) / 2;
  }

  addPrice(move: PriceMove): void {
    if (move.time < this.lastTime) this.revision++;
    else this.lastTime = move.time;
    this.bySecond.add(move);
    this.byMinute.add(move);
  }

  addTrade(trade: TapedTrade, byCreator: boolean): void {
    const { recent, creatorSales } = this;
    if ((recent.at(-1)?.slot ?? 0) <= trade.slot) recent.push(trade);
    else recent.splice(recent.findLastIndex(({ slot }) => slot <= trade.slot) + 1, 0, trade);
    if (recent.length > RECENT_TRADES) recent.shift();
    if (byCreator && trade.side === "sell" && creatorSales.length < MOST_CREATOR_SALES) creatorSales.push(trade);
  }

  markGap(): void {
    if (this.lastTime === 0 || this.gaps.at(-1) === this.lastTime) return;
    this.gaps = [...this.gaps, this.lastTime].slice(-MOST_GAPS);
  }

  candles(seconds: number, from = 0): Candle[] {
    return (seconds < 60 ? this.bySecond : this.byMinute).merged(seconds, from);
  }
}
