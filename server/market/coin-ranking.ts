import { type CoinSort, defaultSortOf, type ListName, type ListQuery } from "../../protocol/coin-query";
import { passesTokenFilters } from "../../protocol/token-filters";
import { type CoinState, marketCapOf, wholeTally } from "./coin-state";
import type { CoinViews } from "./coin-views";
import { GRADUATING_FROM } from "./market";
import { termOf } from "./post-terms";

const LIST_LENGTH = 60;

const MEMBERS: Record<ListName, (coin: CoinState) => boolean> = {
  new: ({ createdAt }) => createdAt !== null,
  graduating: ({ stage, progress }) => stage !== "graduated" && (progress ?? 0) >= GRADUATING_FROM,
  graduated: ({ stage, venue }) => stage === "graduated" && venue !== "jupiter",
};

const FIGURES: Record<CoinSort, (coin: CoinState, views: CoinViews) => number | null | undefined> = {
  age: ({ createdAt }) => createdAt,
  marketCap: (coin, views) => views.usd(coin, marketCapOf(coin)),
  volume: (coin, views) => views.usd(coin, wholeTally(coin)?.volume),
  holders: (coin) => wholeTally(coin)?.holders.count,
  progress: ({ progress }) => progress,
};

/** The top of a live list. Coins whose figure is unknown come last, and of equals the later one comes first. */
export function rankList(coins: CoinState[], query: ListQuery, views: CoinViews, now: number): CoinState[] {
  const { list, sort = defaultSortOf(list), reversed, filters } = query;
  const ranked = coins
    .filter(MEMBERS[list])
    .reverse()
    .map((coin) => ({ coin, rank: (FIGURES[sort](coin, views) ?? NaN) * (reversed ? -1 : 1) }))
    .map(({ coin, rank }) => ({ coin, rank: Number.isNaN(rank) ? -Number.MAX_VALUE : rank }))
    .sort((a, b) => b.rank - a.rank);
  const top: CoinState[] = [];
  for (const { coin } of ranked) {
    if (!filters || passesTokenFilters(views.coin(coin), filters, now)) top.push(coin);
    if (top.length === LIST_LENGTH) break;
  }
  return top;
}

const searchable = new WeakMap<CoinState, [symbol: string, name: string]>();
/** A name that is all emoji has no letters to compare. */
const searchTerm = (text: string): string => termOf(text) || text.trim();

/** Whole matches, then beginnings, then parts; of equals, the larger coin. */
export function rankMatches(coins: CoinState[], text: string, views: CoinViews): CoinState[] {
  const wanted = searchTerm(text);
  const matches = coins.flatMap((coin) => {
    const [symbol, name] = searchable.get(coin) ?? [searchTerm(coin.symbol), searchTerm(coin.name)];
    searchable.set(coin, [symbol, name]);
    const startsMint = text.length >= 4 && coin.mint.startsWith(text);
    if (!symbol.includes(wanted) && !name.includes(wanted) && !startsMint) return [];
    const fit = [symbol === wanted, name === wanted, symbol.startsWith(wanted), name.startsWith(wanted), true];
    return { coin, fit: fit.indexOf(true), size: views.usd(coin, marketCapOf(coin)) ?? 0 };
  });
  return matches
    .sort((a, b) => a.fit - b.fit || b.size - a.size)
    .slice(0, LIST_LENGTH)
    .map(({ coin }) => coin);
}
