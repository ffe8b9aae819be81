import type { VenueId } from "../../../protocol/market/coin";
import { type Lamports, lamports, NO_LAMPORTS, NO_TOKENS, rawTokens } from "../../../protocol/solana/money";
import type { Side } from "../../../protocol/trading/order";
import { networkFee } from "../../chain/encoding/template";
import { balanceOf, type Fill, NO_COSTS, type OpenPosition } from "../../positions/ledger";
import { payablePart } from "../../venues/sale-cap";
import { CURVE_COMPLETE_FAULT, type Pool, type Quote, SLIPPAGE_FAULT } from "../../venues/venue";
import type { Settlement } from "../order-store";
import type { SwapTerms } from "../swap";

/** What a real order's signed bytes would have fixed. */
export interface PaperOrder {
  side: Side;
  amountIn: bigint;
  minOut: bigint;
  networkFee: Lamports;
  /** The tip and the platform fee, which only an order that fills pays. */
  payments: bigint;
  /** A bundle that would fail does not land, and so costs nothing. */
  isBundle: boolean;
}

/** What the order meets when it lands. */
export type Arrival =
  | { status: "quoted"; quote: Quote }
  /** The coin has left the curve that the order was built for. */
  | { status: "moved" }
  /** The pool has too little SOL to pay for the sale. */
  | { status: "drained" }
  | { status: "unpriced" };

export interface PaperHolding {
  position: OpenPosition | null;
  /** The rent of the coin's token account. */
  accountRent: Lamports;
  /** The rent of the record that the venue opens for a new trader and keeps, or 0. */
  recordRent: Lamports;
}

export interface PaperOutcome {
  outcome: Omit<Settlement, "settled_at">;
  fill?: Omit<Fill, "signature" | "at">;
}

const UNPRICED = "The coin had no current price when the paper order would have landed, so nothing was traded.";
const DRAINED = "The coin's curve or pool had too little SOL to pay for this sale.";
/** A paper fill is in no block, and no price has to catch up with it. */
const NO_SLOT = 0;

export function toPaperOrder(terms: SwapTerms, isBundle: boolean): PaperOrder {
  const { side, amountIn, minOut, priorityFee, tip, platformFee } = terms;
  return { side, amountIn, minOut, networkFee: networkFee(priorityFee), payments: tip + platformFee, isBundle };
}

/** `pool` is as the wallet meets it, and `venue` is the one that the order was built for. */
export function arrivalAt(
  { status, pool }: { status?: string; pool?: Pool | null },
  venue: VenueId | null,
  { side, amountIn }: PaperOrder,
): Arrival {
  if (status === "migrating") return { status: "moved" };
  if (status !== "live" || !pool) return { status: "unpriced" };
  if (pool.venue !== venue) return { status: "moved" };
  if (side === "sell" && payablePart(pool, amountIn) < amountIn) return { status: "drained" };
  try {
    return { status: "quoted", quote: pool.quote(side, amountIn) };
  } catch {
    return { status: "unpriced" };
  }
}

function revert(order: PaperOrder, error: string, code: "order.priceMoved" | "order.reverted"): PaperOutcome {
  if (order.isBundle)
    return { outcome: { status: "expired", error: `${error} Nothing was spent.`, code: "order.expired" } };
  const fill = { kind: "fee", slot: NO_SLOT, tokens: NO_TOKENS, ...NO_COSTS, networkFee: order.networkFee } as const;
  return { outcome: { status: "failed", error, code }, fill };
}

/** What the chain would have done with the order. It is pure, so that a replay can use it too. */
export function paperFill(order: PaperOrder, arrival: Arrival, holding: PaperHolding): PaperOutcome {
  if (arrival.status === "unpriced") return { outcome: { status: "expired", error: UNPRICED, code: "order.expired" } };
  if (arrival.status === "moved") return revert(order, CURVE_COMPLETE_FAULT.text, "order.reverted");
  if (arrival.status === "drained") return revert(order, DRAINED, "order.reverted");
  const { amountOut, feeLamports, unspent = 0n } = arrival.quote;
  if (amountOut < order.minOut || amountOut === 0n) return revert(order, SLIPPAGE_FAULT.text, "order.priceMoved");

  const { position, accountRent, recordRent } = holding;
  const outcome = { status: "filled", error: null, code: null } as const;
  const common = { kind: order.side, slot: NO_SLOT, venueFee: lamports(feeLamports) };
  if (order.side === "buy") {
    const amounts = { tokens: rawTokens(amountOut), swap: lamports(order.amountIn - unspent) };
    const costs = { networkFee: order.networkFee, otherCost: lamports(order.payments + recordRent) };
    return { outcome, fill: { ...common, ...amounts, ...costs, rent: position ? NO_LAMPORTS : accountRent } };
  }
  // A real wallet gets its rent back in a transaction of its own. Here the last sale pays that one's fee too.
  const closing = position !== null && order.amountIn === balanceOf(position) ? position : null;
  const costs = {
    networkFee: lamports(order.networkFee + (closing ? networkFee(NO_LAMPORTS) : 0n)),
    otherCost: lamports(order.payments),
    rent: lamports(closing ? 0n - closing.rent : 0n),
  };
  return { outcome, fill: { ...common, tokens: rawTokens(order.amountIn), swap: lamports(amountOut), ...costs } };
}
