import type { CoinDetail, Holder } from "../../../protocol/market/coin-detail";
import type { HolderTrades } from "../../../protocol/market/developer";
import { type CoinState, developerOf, wholeTally } from "../coins/coin-state";
import { type Holding, type Role, TOP_COUNT } from "./holders";

/** Percentages of the supply, null where unknown. */
export interface Shares {
  holders: number | null;
  dev: number | null;
  top10: number | null;
  bundle: number | null;
  sniper: number | null;
}

const MOST_WALLETS_SHOWN = 50;

export const toPercent = (fraction: number): number => Math.round(fraction * 10_000) / 100;
const percentOf = ({ supply }: CoinState, tokens: number): number =>
  supply > 0 ? toPercent(Math.max(0, tokens) / supply) : 0;

export function roleIn(coin: CoinState, address: string): Role {
  return address === coin.creator ? "dev" : (wholeTally(coin)?.holders.roleOf(address) ?? null);
}

function topHoldings(coin: CoinState, tally = wholeTally(coin)): Holding[] | undefined {
  const fromAccounts = coin.holderSnapshot?.holdings.filter(({ balance }) => balance > 0).slice(0, TOP_COUNT);
  return tally?.holders.largest(TOP_COUNT) ?? fromAccounts;
}

function devHolding({ holderSnapshot, creator }: CoinState): Holding | undefined {
  return holderSnapshot?.holdings.find(({ address }) => address === creator);
}

export function sharesOf(coin: CoinState, tally = wholeTally(coin)): Shares {
  const holders = tally?.holders;
  const { holderSnapshot } = coin;
  const share = (tokens: number | undefined): number | null => (tokens === undefined ? null : percentOf(coin, tokens));
  const dev = share(holders?.held.dev ?? devHolding(coin)?.balance);
  return {
    holders:
      holders?.count ??
      (holderSnapshot?.whole ? holderSnapshot.holdings.filter(({ balance }) => balance > 0).length : null),
    // Believe launches for people whose wallets we never learn, so an empty creator proves nothing.
    dev: dev === 0 && coin.launchpad === "believe" ? null : dev,
    top10: share(topHoldings(coin, tally)?.reduce((total, { balance }) => total + balance, 0)),
    bundle: share(holders?.held.bundle),
    sniper: share(holders?.held.sniper),
  };
}

function toHolders(coin: CoinState, holdings: Holding[] | undefined): Holder[] | null {
  const toHolder = ({ address, balance }: Holding): Holder => ({
    address,
    percent: percentOf(coin, balance),
    role: roleIn(coin, address),
  });
  return holdings?.map(toHolder) ?? null;
}

export const topHolders = (coin: CoinState): Holder[] | null => toHolders(coin, topHoldings(coin));

/** The wallets behind each share. */
export function walletsOf(coin: CoinState): CoinDetail["wallets"] {
  const { creator } = coin;
  const { dev } = sharesOf(coin);
  const inRole = (role: Role): Holder[] | null =>
    toHolders(coin, wholeTally(coin)?.holders.largest(MOST_WALLETS_SHOWN, role));
  return {
    dev: creator === null || dev === null ? null : [{ address: creator, percent: dev, role: "dev" }],
    top10: topHolders(coin),
    bundle: inRole("bundle"),
    sniper: inRole("sniper"),
  };
}

/** The developer, the largest holders and the early buyers, with their trades in whole units of the quote asset. */
export function holderTradesOf(coin: CoinState, unit: number): HolderTrades[] | null {
  const holders = wholeTally(coin)?.holders;
  const developer = developerOf(coin);
  const listed = holders
    ? [
        ...(developer === null ? [] : [holders.tradesOf(developer)]),
        ...holders.largest(MOST_WALLETS_SHOWN),
        ...holders.earlyBuyers(MOST_WALLETS_SHOWN),
      ]
    : coin.holderSnapshot?.holdings.filter(({ address, balance }) => balance > 0 || address === developer);
  const rank = ({ address, balance }: Holding): number => (address === developer ? Number.MAX_VALUE : balance);
  const distinct = listed && [...new Map(listed.map((holding) => [holding.address, holding])).values()];
  const ranked = distinct?.sort((a, b) => rank(b) - rank(a));
  const withTrades = (holder: Holder): HolderTrades => {
    const trades = holders?.tradesOf(holder.address);
    return { ...holder, bought: trades ? trades.bought / unit : null, sold: trades ? trades.sold / unit : null };
  };
  return toHolders(coin, ranked)?.map(withTrades) ?? null;
}
