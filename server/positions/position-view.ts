import { shortAddress } from "../../protocol/solana/address";
import { toDisplayNumber, toSol } from "../../protocol/solana/money";
import type { Position } from "../../protocol/trading/position";
import { refundableRent } from "../../protocol/trading/rent";
import type { Mint } from "../chain/tokens";
import type { PricedCoin } from "../market/prices/prices";
import { isoTime } from "../store/database";
import { saleValue } from "../venues/sale-cap";
import { balanceOf, type Book, type OpenPosition } from "./ledger";

export interface ValuedCoin extends Omit<PricedCoin, "mint"> {
  mint: Pick<Mint, "address" | "decimals" | "supply"> & { label: { symbol: string; name: string } | null };
}

export interface Valuation {
  coin: ValuedCoin;
  image: string | null;
  solUsd: number | null;
  paper: boolean;
  namesake?: string | null;
  developerSold?: boolean | null;
}

function statusOf({ status, pool, mint }: ValuedCoin): Position["priceStatus"] {
  if (status === "stale" && !pool) return "unavailable";
  // A polled coin has no pool that we know of, so its mint stands in for one.
  return status === "live" && pool?.address === mint.address ? "polled" : status;
}

/** A position as clients see it. Every pane takes its figures from here, so they all agree. */
export function toPosition(
  { walletId, mint }: Book,
  position: OpenPosition,
  { coin, image, solUsd, paper, namesake = null, developerSold = null }: Valuation,
): Position {
  const { bought, cost, entryCost, invested, sold, realised, context } = position;
  const {
    pool,
    mint: { label, decimals, supply },
  } = coin;
  const balance = balanceOf(position);
  const worth = (tokens: bigint): bigint | null => pool && saleValue(pool, tokens);
  const value = worth(balance);
  const boughtValue = bought === balance ? value : worth(bought);
  const unrealised = boughtValue === null ? null : boughtValue - cost;
  const total = unrealised === null || invested === 0n ? null : realised + unrealised;
  const usd = (amount: bigint | number | null): number | null =>
    amount === null || solUsd === null ? null : (Number(amount) / 1e9) * solUsd;

  return {
    id: position.id,
    walletId,
    paper,
    mint,
    symbol: label?.symbol || shortAddress(mint),
    name: label?.name || shortAddress(mint),
    image,
    launchpad: coin.launchpad,
    openedAt: position.openedAt,
    postId: context.postId,
    postAuthor: context.postAuthor,
    preset: context.preset,
    ruleId: context.ruleId,
    namesake,
    entryMarketCapUsd: bought === 0n ? null : context.marketCapUsd,
    developerSold,
    decimals,
    balance: toDisplayNumber(balance, decimals),
    balanceRaw: balance.toString(),
    unknownCostRaw: position.unknown.toString(),
    ...(coin.status === "stale" && !pool && { unread: true }),
    priceStatus: statusOf(coin),
    pricedAt: coin.pricedAt === null ? null : isoTime(coin.pricedAt),
    priceSOL: pool && (pool.price * 10 ** decimals) / 1e9,
    marketcapUSD: usd(pool && pool.price * Number(supply)),
    valueLamports: value?.toString() ?? null,
    valueSOL: value === null ? null : toSol(value),
    valueUSD: usd(value),
    investedLamports: invested.toString(),
    soldLamports: sold.toString(),
    costLamports: cost.toString(),
    realisedLamports: realised.toString(),
    unrealisedLamports: unrealised?.toString() ?? null,
    rentLamports: refundableRent(position.rent).toString(),
    PnLData: {
      percentageChange: total === null ? null : (Number(total) / Number(invested)) * 100,
      total: usd(total),
      pnl: usd(total),
      invested: usd(invested),
      sold: usd(sold),
      remaining: usd(value),
      avgMarketcap: usd(bought === 0n || supply === 0n ? null : (Number(entryCost) / Number(bought)) * Number(supply)),
    },
  };
}
