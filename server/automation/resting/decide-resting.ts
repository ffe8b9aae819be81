import type { z } from "zod";
import type { ErrorCode } from "../../../protocol/base/errors";
import { type Bps, type Lamports, lamports, percentToBps, type RawTokens } from "../../../protocol/solana/money";
import { restingRequestSchema } from "../../../protocol/trading/automation";
import type { RestingOrdersTable } from "../../store/tables/automation";
import { failuresIn, isInFlight, unsoldByLastFill } from "../attempts";
import { type Decision, type Intent, NO_ORDERS, type OrderProgress, type RunnerEvent } from "../decision";

export type AcceptedRequest = z.output<typeof restingRequestSchema>;

/** A buy or sale that waits for a market cap, as plain data. */
export interface RestingState extends OrderProgress {
  row: RestingOrdersTable;
  /** The row's request, parsed. */
  request: AcceptedRequest;
  /** When it expires, on the monotonic clock, so that setting the date back gives it no more time. */
  deadlineMs: number;
}

export interface RestingFacts {
  /** Null while the coin's price or SOL's is not current. */
  marketCapUsd: number | null;
  halted: boolean;
  walletExists: boolean;
  /** The wallet's open position in the coin. */
  positionId: string | undefined;
  /** On the monotonic clock. */
  nowMs: number;
}

export interface RestingEvent {
  type: "cancelled";
  note?: string;
}

export type RestingTrade = { reason: string } & (
  { side: "buy"; amount: Lamports } | { side: "sell"; size: { share: Bps } | { owed: RawTokens } }
);

type RestingDecision = Decision<RestingState, RestingTrade>;
type Ending = Pick<RestingOrdersTable, "status" | "note">;

const MOST_FAILURES = 5;
/** The order keeps waiting after one of these refusals. Any other ends it. */
const TEMPORARY_REFUSALS: readonly ErrorCode[] = [
  "chain.unavailable",
  "coin.migrating",
  "coin.feeTooHigh",
  "coin.outOfSol",
  "order.priceMoved",
  "order.stale",
  "position.none",
];

export function newRestingState(row: RestingOrdersTable, deadlineMs: number): RestingState {
  return { ...NO_ORDERS, row, request: restingRequestSchema.parse(JSON.parse(row.request)), deadlineMs };
}

/** Decides what one resting order does next. Pure, so that a preview or a replay can ask it too. */
export function decideResting(state: RestingState, event: RunnerEvent<RestingFacts> | RestingEvent): RestingDecision {
  const isWaiting = state.row.status === "waiting";
  switch (event.type) {
    case "tick":
    case "confirm": {
      const ending = endingOf(state, event.facts);
      if (ending) return end(state, ending);
      const isBusy = event.type === "tick" && (state.sending || isInFlight(state.attempts));
      const isDue = isWaiting && !isBusy && isReached(state, event.facts.marketCapUsd);
      return { state, intents: isDue ? [{ type: "order", key: state.request.side, order: tradeOf(state) }] : [] };
    }
    case "refused": {
      const { refusal, stillDue } = event;
      const cause = refusal?.message ?? "The server's log has the cause.";
      const obstacle = stillDue ? `Its market cap was reached, but it could not be sent. ${cause}` : state.obstacle;
      if (isWaiting && refusal && !TEMPORARY_REFUSALS.includes(refusal.code))
        return end({ ...state, obstacle }, { status: "failed", note: refusal.message });
      return { state: { ...state, obstacle }, intents: [] };
    }
    case "cancelled":
      return isWaiting ? end(state, { status: "cancelled", note: event.note ?? null }) : { state, intents: [] };
  }
}

export function isReached({ row, request }: RestingState, marketCapUsd: number | null): boolean {
  if (marketCapUsd === null) return false;
  return row.direction === "above" ? marketCapUsd >= request.marketCapUsd : marketCapUsd <= request.marketCapUsd;
}

function endingOf({ row, attempts, obstacle, deadlineMs }: RestingState, facts: RestingFacts): Ending | null {
  const last = attempts.at(-1);
  // This comes first, because an order that was cancelled while in flight can still fill.
  if (last?.status === "filled" && last.unsold === 0n)
    return row.status === "filled" ? null : { status: "filled", note: null };
  if (row.status !== "waiting") return null;
  if (facts.halted) return { status: "cancelled", note: "Cancelled by the panic command." };
  if (isInFlight(attempts)) return null;
  if (!facts.walletExists) return { status: "cancelled", note: "Its wallet was deleted." };
  if (row.position_id && facts.positionId !== row.position_id)
    return { status: "cancelled", note: "Its position ended." };
  if (facts.nowMs >= deadlineMs) return { status: "expired", note: obstacle };
  if (failuresIn(attempts).length < MOST_FAILURES) return null;
  return { status: "failed", note: `It failed ${MOST_FAILURES} times. ${last?.error ?? ""}` };
}

function end(state: RestingState, { status, note }: Ending): RestingDecision {
  const intents: Intent<RestingTrade>[] = [{ type: "end" }];
  if (status === "failed" || status === "expired")
    intents.push({ type: "warn", message: note ?? "Its time ran out before it traded." });
  return { state: { ...state, row: { ...state.row, status, note } }, intents };
}

/** After a partial sale, it sells only the tokens that the pool could not pay for then. */
function tradeOf({ row, request, attempts }: RestingState): RestingTrade {
  const cap = `$${Math.round(request.marketCapUsd).toLocaleString("en-US")}`;
  const reason = `Resting ${request.side}: the market cap ${row.direction === "above" ? "rose" : "fell"} to ${cap}.`;
  if (request.side === "buy") return { reason, side: "buy", amount: lamports(request.amountLamports) };
  const owed = unsoldByLastFill(attempts);
  return { reason, side: "sell", size: owed > 0n ? { owed } : { share: percentToBps(request.amount) } };
}
