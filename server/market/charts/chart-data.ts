import type { Candle, MarketTrade } from "../../../protocol/market/chart";
import { Candles, type PriceMove } from "./candles";

/** Amounts are raw. */
export interface ChartTrade extends Omit<MarketTrade, "role"> {
  slot: number;
}

const RECENT_TRADES = 30;
const MOST_CREATOR_SALES = 50;
const MOST_GAPS = 20;

/** What a coin's chart draws. Prices are in raw quote units per raw token. */
export class ChartData {
  /** Oldest first. */
  readonly recent: ChartTrade[] = [];
  creatorSales: ChartTrade[] = [];
  /** Unix seconds after which trades were missed. */
  gaps: number[] = [];
  /** The highest price that was seen. It outlives the candles, of which only the latest are kept. */
  peak: number | null;
  /** Goes up when anything but the last candle changes. */
  revision = 0;
  private readonly bySecond = new Candles(1, 3_600);
  private readonly byMinute = new Candles(60, 2_880);
  private lastTime = 0;
  /** The price from which the next candle opens. */
  private last: { slot: number; price: number | null };
  private lastTraded: ChartData["last"];

  constructor(openingPrice: number | null = null) {
    this.last = this.lastTraded = { slot: 0, price: openingPrice };
    this.peak = openingPrice;
  }

  get size(): number {
    return this.recent.length + (this.bySecond.size + this.byMinute.size) / 2;
  }

  addPrice({ time, slot, price, volume }: Omit<PriceMove, "before">): void {
    const late = slot < this.last.slot;
    const move = { time, slot, price, volume, before: late ? price : (this.last.price ?? price) };
    if (price > (this.peak ?? 0)) this.peak = price;
    if (!late) this.last = move;
    if (!late && volume > 0) this.lastTraded = move;
    if (move.time < this.lastTime) this.revision++;
    else this.lastTime = move.time;
    this.bySecond.add(move);
    this.byMinute.add(move);
  }

  addTrade(trade: ChartTrade, byCreator: boolean): void {
    const { recent, creatorSales } = this;
    if ((recent.at(-1)?.slot ?? 0) <= trade.slot) recent.push(trade);
    else recent.splice(recent.findLastIndex(({ slot }) => slot <= trade.slot) + 1, 0, trade);
    if (recent.length > RECENT_TRADES) recent.shift();
    if (byCreator && trade.side === "sell" && creatorSales.length < MOST_CREATOR_SALES) creatorSales.push(trade);
  }

  setCreator(creator: string): void {
    this.creatorSales = this.recent.filter(({ trader, side }) => trader === creator && side === "sell");
  }

  /** Clears what was drawn from accounts alone, before the trades of that time are drawn in its place. */
  dropUntraded(): void {
    this.bySecond.dropEmpty();
    this.byMinute.dropEmpty();
    this.last = this.lastTraded;
    this.revision++;
  }

  markGap(): void {
    if (this.lastTime === 0 || this.gaps.at(-1) === this.lastTime) return;
    this.gaps = [...this.gaps, this.lastTime].slice(-MOST_GAPS);
  }

  candles(seconds: number, from = 0): Candle[] {
    return (seconds < 60 ? this.bySecond : this.byMinute).merged(seconds, from);
  }
}
