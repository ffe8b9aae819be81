import { unixSeconds } from "../../base/durations";
import { venueById } from "../../venues";
import { MAYHEM_AGENT } from "../../venues/pump/accounts";
import type { Pool, Traded } from "../../venues/venue";
import type { CoinState } from "./coin-state";
import type { ObservedTransaction } from "../feed/market-feed";

/** On a smaller trade, rounding swamps the fee. */
const LEAST_TELLING_FEE = 100_000;

/** The slot at whose end an account was seen, and when it was heard or asked for. */
export interface When {
  slot: number;
  at: number;
  /** It changed in that very slot. */
  changed?: boolean;
}

/** Takes a price from the coin's accounts. It draws the chart only while the coin's trades are not doing so. */
export function applyAccountPrice(
  coin: CoinState,
  { price, liquidity }: Pick<Pool, "price" | "liquidity">,
  { slot, at }: When,
  now: number,
): void {
  coin.pricedAt = Math.max(coin.pricedAt, at);
  if (slot < coin.priceSlot) return;
  const time = unixSeconds(now);
  if (price !== coin.price && !coin.heard) coin.chartData.addPrice({ time, slot, price, volume: 0 });
  coin.price = price;
  coin.liquidity = liquidity ?? null;
  // An account shows the end of its slot, so no trade of that slot may replace this price.
  coin.priceSlot = slot + 1;
  // What a late socket brings has no time.
  if (at > 0) coin.recent.addPrice({ time, slot: coin.priceSlot, price });
}

/** Adds one trade to a coin's price, totals and chart. */
export function applyTrade(
  coin: CoinState,
  trade: Traded,
  { signature, slot }: ObservedTransaction,
  seenAt: number,
): void {
  const { side, trader, price } = trade;
  const tokens = Number(trade.tokenAmount);
  const amount = Number(trade.quoteAmount);
  const time = trade.unixTime ?? unixSeconds(seenAt);
  const tradesMissing = coin.coverage.gapFrom !== null;
  if (coin.tally) {
    coin.tally.volume += amount;
    // pump's mayhem agent starts with a billion tokens of its own. It is part of the venue, so it is not counted as a
    // holder.
    if (trader !== MAYHEM_AGENT)
      coin.tally.holders.trade(
        trader,
        side === "buy" ? tokens : -tokens,
        slot,
        tradesMissing,
        Number(trade.traderQuote),
      );
  }
  coin.chartData.addTrade({ signature, slot, time, side, trader, tokens, amount }, trader === coin.creator);
  // A launch may be dated by our clock and its first trades by the chain's, which is a little behind.
  const recentTime = Math.max(time, unixSeconds(coin.createdAt ?? 0));
  coin.recent.addTrade(recentTime, side, amount);

  const inPool = trade.progress === null && venueById(trade.venue)?.stage !== "curve";
  // Anyone can open a pool for a coin, at any price, even while it is still on its curve.
  const onCurve = coin.stage === "curve" && coin.tally !== null && !tradesMissing && coin.progress !== null;
  const sidePool = inPool && (coin.mainPool === null ? onCurve : trade.pool !== coin.mainPool);
  if (sidePool || !(price > 0 && Number.isFinite(price))) return;
  coin.chartData.addPrice({ time, slot, price, volume: amount });
  coin.recent.addPrice({ time: recentTime, slot, price });
  const gross = Number(side === "buy" ? trade.traderQuote : trade.traderQuote + trade.fee);
  if (gross >= LEAST_TELLING_FEE && (coin.feeShare === null || slot >= coin.priceSlot - 1))
    coin.feeShare = Number(trade.fee) / gross;
  if (slot < coin.priceSlot) return;
  coin.price = price;
  coin.liquidity = trade.liquidity ?? null;
  coin.priceSlot = slot;
  if (coin.stage === "graduated" && !inPool) return;
  coin.venue = trade.venue;
  coin.progress = inPool ? 1 : trade.progress;
  coin.stage = inPool ? "graduated" : (trade.progress ?? 0) >= 1 ? "migrating" : "curve";
}
