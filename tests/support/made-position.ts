import type { Position } from "../../protocol/trading/position";

/** A made-up position that cost 1 SOL and is worth `valueSOL`, with SOL at $100. */
export function madePosition(symbol: string, valueSOL: number | null, change: Partial<Position> = {}): Position {
  const scaled = (factor: number, less = 0) => (valueSOL === null ? null : Math.round((valueSOL - less) * factor));
  return {
    id: symbol,
    walletId: "wallet",
    mint: `Mint${symbol}`.padEnd(44, "1"),
    symbol,
    name: `The ${symbol} coin`,
    image: null,
    launchpad: "pump",
    openedAt: "2026-12-01T12:00:00.000Z",
    postId: null,
    postAuthor: null,
    preset: null,
    namesake: null,
    entryMarketCapUsd: null,
    developerSold: null,
    decimals: 6,
    balance: 100,
    balanceRaw: "100000000",
    unknownCostRaw: "0",
    priceStatus: valueSOL === null ? "unavailable" : "live",
    pricedAt: null,
    priceSOL: valueSOL && valueSOL / 100,
    marketcapUSD: scaled(10_000),
    valueLamports: scaled(1e9)?.toString() ?? null,
    valueSOL,
    valueUSD: scaled(100),
    investedLamports: "1000000000",
    soldLamports: "0",
    costLamports: "1000000000",
    realisedLamports: "0",
    unrealisedLamports: scaled(1e9, 1)?.toString() ?? null,
    rentLamports: "2039280",
    PnLData: {
      percentageChange: scaled(100, 1),
      total: scaled(100, 1),
      pnl: scaled(100, 1),
      invested: 100,
      sold: 0,
      remaining: scaled(100),
      avgMarketcap: 10_000,
    },
    ...change,
  };
}
