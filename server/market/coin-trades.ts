import { venueById } from "../venues";
import type { Traded } from "../venues/venue";
import type { Sighting } from "./coin-book";
import type { CoinState } from "./coin-state";

/** On a smaller trade, rounding swamps the fee. */
const LEAST_TELLING_FEE = 100_000;

/** Adds one trade to a coin's price, totals and tape. */
export function applyTrade(coin: CoinState, trade: Traded, { signature, slot }: Sighting, seenAt: number): void {
  const { side, trader, price } = trade;
  const [tokens, amount] = [Number(trade.tokenAmount), Number(trade.quoteAmount)];
  const time = trade.unixTime ?? Math.floor(seenAt / 1_000);
  const tradesMissing = coin.coverage.gapFrom !== null;
  if (coin.tally) {
    coin.tally.volume += amount;
    coin.tally.holders.trade(trader, side === "buy" ? tokens : -tokens, slot, tradesMissing);
  }
  coin.tape.addTrade({ signature, slot, time, side, trader, tokens, amount }, trader === coin.creator);

  const inPool = trade.progress === null && venueById(trade.venue)?.stage !== "curve";
  // Anyone can open a pool for a coin, at any price, even while it is still on its curve.
  const onCurve = coin.stage === "curve" && coin.tally !== null && !tradesMissing && coin.progress !== null;
  const sidePool = inPool && (coin.mainPool === null ? onCurve : trade.pool !== coin.mainPool);
  if (sidePool || !(price > 0 && Number.isFinite(price))) return;
  const late = slot < coin.priceSlot;
  coin.tape.addPrice({ time, slot, before: late ? price : (coin.price ?? price), price, volume: amount });
  if (late) return;

  coin.price = price;
  coin.priceSlot = slot;
  const gross = Number(side === "buy" ? trade.traderQuote : trade.traderQuote + trade.fee);
  if (gross >= LEAST_TELLING_FEE) coin.feeShare = Number(trade.fee) / gross;
  if (coin.stage === "graduated" && !inPool) return;
  coin.venue = trade.venue;
  coin.progress = inPool ? 1 : trade.progress;
  coin.stage = inPool ? "graduated" : (trade.progress ?? 0) >= 1 ? "migrating" : "curve";
}
