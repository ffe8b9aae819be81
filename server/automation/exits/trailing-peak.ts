import type { Pool } from "../../venues/venue";
import { type ExitState, withSaved } from "./exit-state";

/** A raw token is worth far less than a lamport, so the peak is the price of this many. */
const PRICE_SCALE = 10n ** 24n;
const MILLION = 1_000_000n;

/** A sale of the position's tokens, by hand or by an automation. */
export interface OwnSale {
  tradeId: string;
  sold: bigint;
  /** The bought tokens, and the pool, as they were before the sale. */
  held: bigint;
  pool: Pool | null;
}

/** What the tokens would have sold for at the peak. */
export const valueAtPeak = ({ saved }: ExitState, tokens: bigint): bigint =>
  (BigInt(saved.peak ?? 0) * tokens) / PRICE_SCALE;

export function raisePeak(state: ExitState, value: bigint, tokens: bigint): ExitState {
  const price = (value * PRICE_SCALE) / tokens;
  return price > BigInt(state.saved.peak ?? -1) ? withSaved(state, { peak: price.toString() }) : state;
}

/** The impact is measured as the sale is sent, so that a fall in the market while it is in flight is not put down to it. */
export function noteSaleImpact(state: ExitState, sale: OwnSale): ExitState {
  if (state.saved.peak === undefined) return state;
  return withSaved(state, { saleImpacts: { ...state.saved.saleImpacts, [sale.tradeId]: Number(priceLeftBy(sale)) } });
}

/** Our own sale lowers the price. The peak is lowered by the same share, so that the sale cannot trip the trailing stop. */
export function applySaleImpact(state: ExitState, tradeId: string, filled: boolean): ExitState {
  const { peak, saleImpacts = {} } = state.saved;
  if (peak === undefined) return state;
  const { [tradeId]: impact, ...others } = saleImpacts;
  const left = filled && impact !== undefined ? BigInt(impact) : MILLION;
  return withSaved(state, { saleImpacts: others, peak: ((BigInt(peak) * left) / MILLION).toString() });
}

/** The remaining tokens' sale price after the sale, in millionths of the whole holding's before it. */
function priceLeftBy({ sold, held, pool }: OwnSale): bigint {
  const whole = pool?.quote("sell", held).amountOut ?? 0n;
  if (!pool || whole === 0n || sold >= held) return MILLION;
  const rest = whole - pool.quote("sell", sold).amountOut;
  return (rest * held * MILLION) / (whole * (held - sold));
}
