import type { CoinSort, ListName, ListQuery } from "../../../protocol/market/coin-query";
import { defaultSortOf } from "../../../protocol/market/query-terms";
import { passesTokenFilters, type TokenFilters } from "../../../protocol/market/token-filters";
import { venueTraits } from "../../../protocol/market/venue-traits";
import { type CoinState, marketCapOf, wholeTally } from "../coins/coin-state";
import { fold } from "../../../protocol/text/fold";
import { termOf } from "../../../protocol/text/marks";
import { GRADUATING_FROM } from "../market";
import type { CoinViews } from "./coin-views";

export const LIST_LENGTH = 60;

const MEMBERS: Record<ListName, (coin: CoinState) => boolean> = {
  new: ({ createdAt }) => createdAt !== null,
  graduating: ({ stage, progress }) => stage !== "graduated" && (progress ?? 0) >= GRADUATING_FROM,
  graduated: ({ stage, venue }) => stage === "graduated" && venueTraits(venue).readable,
};

const FIGURES: Record<CoinSort, (coin: CoinState, views: CoinViews) => number | null | undefined> = {
  age: ({ createdAt }) => createdAt,
  marketCap: (coin, views) => views.usd(coin, marketCapOf(coin)),
  volume: (coin, views) => views.usd(coin, wholeTally(coin)?.volume),
  holders: (coin) => wholeTally(coin)?.holders.count,
  progress: ({ progress }) => progress,
};

/** The figures that only a coin's trades tell. */
const UNKNOWN_FIGURES = {
  volume: null,
  holders: null,
  devWalletPercent: null,
  top10Percent: null,
  bundlePercentage: null,
  sniperPercentage: null,
};
const needsTrades = ({ launchpad, marketCap, ageMinutes, ...fromTrades }: TokenFilters): boolean =>
  Object.values(fromTrades).some(({ min, max }) => min !== null || max !== null);
/** A coin that is not followed is judged again once its price has risen by this factor. */
const GROWN = 1.5;
/** The most such coins that are judged again at once, to leave requests for the coins on screen. */
const MOST_GROWN = 10;

export interface RankingContext {
  views: CoinViews;
  /** Every coin's trades are heard, on screen or not. */
  hearsAll: boolean;
  /** Whether a coin's figures are incomplete, and no more of them will be read. */
  settledForAccounts(coin: CoinState): boolean;
}

export interface Ranking {
  coins: CoinState[];
  /**
   * Coins that fail only filters on trade figures. They are followed, so that they join the list as soon as they pass.
   */
  contenders: CoinState[];
}

/** Coins whose figure is unknown come last, and equals keep their order. */
function sorted(coins: CoinState[], sort: CoinSort, reversed: boolean | undefined, views: CoinViews): CoinState[] {
  return coins
    .map((coin) => ({ coin, rank: (FIGURES[sort](coin, views) ?? NaN) * (reversed ? -1 : 1) }))
    .map(({ coin, rank }) => ({ coin, rank: Number.isNaN(rank) ? -Number.MAX_VALUE : rank }))
    .sort((a, b) => b.rank - a.rank)
    .map(({ coin }) => coin);
}

/**
 * An unknown figure passes a filter. But an off-screen coin is judged by its last known figures; otherwise it would
 * enter the list, be read, fail the filter and leave, over and over.
 */
function verdictOn(
  coin: CoinState,
  filters: TokenFilters,
  context: RankingContext,
  now: number,
): "in" | "out" | "contender" {
  const lastKnown = context.views.lastKnown(coin);
  if (!passesTokenFilters({ ...lastKnown, ...UNKNOWN_FIGURES }, filters, now)) return "out";
  if (!wholeTally(coin) && context.settledForAccounts(coin)) {
    const { marketCap } = lastKnown;
    return passesTokenFilters({ ...context.views.coin(coin), marketCap }, filters, now) ? "in" : "out";
  }
  const unread = (coin.tally === null || !coin.wasWhole) && needsTrades(filters);
  return !unread && passesTokenFilters(lastKnown, filters, now) ? "in" : "contender";
}

/** The top of a live list. Of equals, the later coin comes first. */
export function rankList(all: CoinState[], query: ListQuery, context: RankingContext, now: number): Ranking {
  const { list, sort = defaultSortOf(list), reversed, filters } = query;
  // Off screen a coin's volume and holders are unknown, so its market cap decides whether it is listed at all.
  const chosenBy = !context.hearsAll && (sort === "volume" || sort === "holders") ? "marketCap" : sort;
  const coins: CoinState[] = [];
  const contenders: CoinState[] = [];
  let judgedAgain = 0;
  for (const coin of sorted(all.filter(MEMBERS[list]).reverse(), chosenBy, reversed, context.views)) {
    const verdict = filters ? verdictOn(coin, filters, context, now) : "in";
    const grown = !wholeTally(coin) && (coin.price ?? 0) >= GROWN * (coin.priceAtGap ?? Infinity);
    const nearTop = coins.length + contenders.length < LIST_LENGTH;
    if (verdict === "contender" && (nearTop || (grown && judgedAgain++ < MOST_GROWN))) contenders.push(coin);
    if (verdict === "in" && coins.push(coin) === LIST_LENGTH) break;
  }
  return { coins: chosenBy === sort ? coins : sorted(coins, sort, reversed, context.views), contenders };
}

/** The coins that newer ones have pushed off the end of a list. Unlike a coin whose figure fell, they will not be back. */
export function agedOut(
  { list, sort = defaultSortOf(list), reversed }: ListQuery,
  before: Ranking,
  now: Ranking,
): CoinState[] {
  const oldest = now.coins[LIST_LENGTH - 1];
  if (!oldest || sort !== "age" || reversed) return [];
  return before.coins.filter((coin) => (coin.createdAt ?? 0) <= (oldest.createdAt ?? 0) && !now.coins.includes(coin));
}

const searchable = new WeakMap<CoinState, [symbol: string, name: string]>();
/** A name that is all emoji has no letters to compare. */
const searchTerm = (text: string): string => termOf(text) || fold(text);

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
