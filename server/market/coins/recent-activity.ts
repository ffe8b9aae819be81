import { RECENT_SECONDS, SPARKLINE } from "../../../protocol/market/recent";
import type { Side } from "../../../protocol/trading/order";

interface PricePoint {
  time: number;
  slot: number;
  price: number;
}

/** Trades added up. `inflow` is buys less sales, in raw quote units. */
export interface Flow {
  inflow: number;
  buys: number;
  sells: number;
}

/** A price that nothing is watching still counts for this long, which covers a pool that is polled on screen. */
const PRICE_LASTS_SECONDS = 6;

/** A coin's prices and trades of the last moments. Times are Unix seconds, and prices raw quote units per raw token. */
export class RecentActivity {
  /** In the chain's order, at most one a second. The first may be much older: it is the price before the others. */
  private readonly prices: PricePoint[] = [];
  private readonly flows = new Map<number, Flow>();

  /** Nothing before `knownSince` was heard as it happened. */
  constructor(readonly knownSince: number) {}

  addPrice(point: PricePoint): void {
    const { prices } = this;
    const at = prices.findLastIndex(({ slot }) => slot <= point.slot);
    const before = prices[at];
    // Trades carry the chain's time and accounts carry ours, so a later price can seem the earlier one.
    if (before && before.time >= point.time) prices[at] = { ...point, time: before.time };
    else {
      prices.splice(at + 1, 0, point);
      this.forgetOld(point.time);
    }
  }

  addTrade(time: number, side: Side, amount: number): void {
    let flow = this.flows.get(time);
    if (!flow) {
      this.forgetOld(time);
      flow = { inflow: 0, buys: 0, sells: 0 };
      this.flows.set(time, flow);
    }
    flow.inflow += side === "buy" ? amount : -amount;
    flow[side === "buy" ? "buys" : "sells"]++;
  }

  forgetOld(now: number): void {
    while ((this.prices[1]?.time ?? now) < now - SPARKLINE.seconds) this.prices.shift();
    for (const time of this.flows.keys()) if (time < now - RECENT_SECONDS) this.flows.delete(time);
  }

  flowAfter(start: number): Flow {
    const total = { inflow: 0, buys: 0, sells: 0 };
    for (const [time, { inflow, buys, sells }] of this.flows) {
      if (time <= start) continue;
      total.inflow += inflow;
      total.buys += buys;
      total.sells += sells;
    }
    return total;
  }

  priceAt(time: number): number | undefined {
    return this.prices.findLast((point) => point.time <= time)?.price;
  }

  /** Since when the price is known without a gap, given that every change since `heardSince` has arrived. */
  pricedSince(now: number, heardSince: number): number {
    let since = Infinity;
    for (const { time } of this.prices.toReversed()) {
      if (Math.min(since, now, heardSince) - time > PRICE_LASTS_SECONDS) break;
      since = time;
    }
    return since;
  }
}
