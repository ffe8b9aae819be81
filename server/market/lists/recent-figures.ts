import type { Coin } from "../../../protocol/market/coin";
import { RECENT_SECONDS, SPARKLINE } from "../../../protocol/market/recent";
import { venueTraits } from "../../../protocol/market/venue-traits";
import { unixSeconds } from "../../base/durations";
import { type CoinState, wholeTally } from "../coins/coin-state";

export type RecentFigures = Pick<Coin, "change30s" | "netInflow30s" | "buys30s" | "sells30s" | "sparkline">;

const UNKNOWN_RECENT_FIGURES: RecentFigures = {
  change30s: null,
  netInflow30s: null,
  buys30s: null,
  sells30s: null,
  sparkline: null,
};

interface Context {
  /** Unix seconds, like `curveHeardSince`. */
  now: number;
  /** Since when every change to the coin's curve has arrived. Infinity if they do not. */
  curveHeardSince: number;
  /** The dollars in one raw unit of the coin's quote asset. */
  usdPerUnit: number | null;
}

function tradesHeardSince(coin: CoinState): number {
  if (wholeTally(coin)) return -Infinity;
  // Trades in a pool are lost until the pool is known.
  const decodable = venueTraits(coin.venue).readable && (coin.stage === "curve" || coin.mainPool !== null);
  return coin.heard && decodable ? Math.max(coin.gapAt, coin.recent.knownSince) : Infinity;
}

/** The points stand at whole steps of the clock, so the line of a coin that is not traded seldom changes. */
function pricesSince(start: number, { recent }: CoinState, now: number): number[] {
  const { seconds, stepSeconds } = SPARKLINE;
  const prices: number[] = [];
  for (let time = now - (now % stepSeconds) - 1; time >= now - seconds; time -= stepSeconds) {
    prices.push(recent.priceAt(Math.max(time, start)) ?? 0);
    if (time <= start) break;
  }
  return prices.reverse();
}

/** Without `toPrecision` where that can be avoided, since a list has hundreds of these figures in each message. */
function toThreeDigits(value: number): number {
  if (!(value >= 100 && value < 1e15)) return Number(value.toPrecision(3));
  let step = 1;
  while (value >= 1_000 * step) step *= 10;
  return Math.round(value / step) * step;
}

/** A figure is null unless all of its window was seen. A younger coin's window begins at its launch. */
export function recentFiguresOf(coin: CoinState, { now, curveHeardSince, usdPerUnit }: Context): RecentFigures {
  const { recent, price, supply, createdAt } = coin;
  const figures = { ...UNKNOWN_RECENT_FIGURES };
  const start = Math.max(now - RECENT_SECONDS, createdAt === null ? 0 : unixSeconds(createdAt) - 1);
  const tradesSince = tradesHeardSince(coin);
  if (tradesSince <= start) {
    const { inflow, buys, sells } = recent.flowAfter(start);
    figures.netInflow30s = usdPerUnit === null ? null : Math.round(inflow * usdPerUnit);
    figures.buys30s = buys;
    figures.sells30s = sells;
  }

  const pricedSince = recent.pricedSince(now, Math.min(tradesSince, Math.max(curveHeardSince, recent.knownSince)));
  if (price === null || pricedSince === Infinity) return figures;
  const before = pricedSince <= start && recent.priceAt(start);
  if (before) figures.change30s = Math.round((price / before - 1) * 1_000) / 10;
  if (usdPerUnit !== null) {
    const toMarketCap = (each: number): number => toThreeDigits(each * supply * usdPerUnit);
    figures.sparkline = [...pricesSince(pricedSince, coin, now), price].map(toMarketCap);
  }
  return figures;
}
