import type { Settings } from "../accounts/settings";
import type { Coin } from "./coin";

export type TokenFilters = Settings["tokenFilters"];
type RangeName = Exclude<keyof TokenFilters, "launchpad">;

/** What filters and rules' conditions read of a coin. */
export type Figures = Pick<
  Coin,
  | "launchpad"
  | "created_at"
  | "marketCap"
  | "volume"
  | "holders"
  | "devWalletPercent"
  | "top10Percent"
  | "bundlePercentage"
  | "sniperPercentage"
>;

const FIGURES: Record<RangeName, (coin: Figures, now: number) => number | null> = {
  marketCap: (coin) => coin.marketCap,
  volume: (coin) => coin.volume,
  numberOfHolders: (coin) => coin.holders,
  devHoldings: (coin) => coin.devWalletPercent,
  topTenHoldings: (coin) => coin.top10Percent,
  bundleHoldings: (coin) => coin.bundlePercentage,
  sniperHoldings: (coin) => coin.sniperPercentage,
  ageMinutes: ({ created_at }, now) =>
    created_at === null ? null : Math.max(0, now - Date.parse(created_at)) / 60_000,
};
const RANGE_NAMES = Object.keys(FIGURES) as RangeName[];

const boundedRanges = (filters: TokenFilters): RangeName[] =>
  RANGE_NAMES.filter((name) => filters[name].min !== null || filters[name].max !== null);

export const countFilters = (filters: TokenFilters): number =>
  boundedRanges(filters).length + Math.min(1, filters.launchpad.length);

/** Bounds are inclusive, and a figure that is unknown passes. */
export function passesTokenFilters(coin: Figures, filters: TokenFilters, now: number): boolean {
  if (filters.launchpad.length > 0 && !filters.launchpad.some((allowed) => allowed === coin.launchpad)) return false;
  return boundedRanges(filters).every((name) => {
    const figure = FIGURES[name](coin, now);
    const { min, max } = filters[name];
    return figure === null || (figure >= (min ?? -Infinity) && figure <= (max ?? Infinity));
  });
}
