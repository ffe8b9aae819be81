import type { ErrorCode } from "../../../protocol/base/errors";
import type { MintTraits } from "../../market/risk/mint-traits";
import type { Decision, OrderProgress, RunnerEvent } from "../decision";
import { dangerIn } from "./choose-coin";

/** One buy that a rule has decided on, until it is stored or given up. */
export interface BuyState extends OrderProgress {
  /** On the monotonic clock. */
  staleAtMs: number;
  /** Why it was given up. */
  skipped?: string;
  ended?: boolean;
}

export interface BuyFacts {
  /** False once its rule has been paused or ended. */
  isArmed: boolean;
  /** Null until the coin's mint has been read. It has been, by the time that an order is confirmed. */
  traits: MintTraits | null;
  nowMs: number;
}

type BuyDecision = Decision<BuyState, "buy">;

const RETRY_MS = 200;
/** These may pass within moments, so the buy is tried until it goes stale. */
const PASSING_REFUSALS: readonly ErrorCode[] = ["chain.unavailable", "coin.migrating", "coin.unknown"];

const end = (state: BuyState, skipped?: string): BuyDecision => ({
  state: { ...state, ended: true, skipped },
  intents: [{ type: "end" }],
});

/** A rule gets one order for each coin. Its id is derived from the two, so no repeat or restart can make a second. */
export function decideBuy(state: BuyState, event: RunnerEvent<BuyFacts>): BuyDecision {
  if (state.ended) return { state, intents: [] };
  if (state.attempts.length > 0) return end(state);
  if (event.type === "refused") {
    const { code, message } = event.refusal ?? { message: "It could not be sent. The server's log has the cause." };
    if (!code || !PASSING_REFUSALS.includes(code)) return end(state, message);
    return { state: { ...state, obstacle: message }, intents: [{ type: "wake", inMs: RETRY_MS }] };
  }
  if (event.type === "tick" && state.sending) return { state, intents: [] };
  const { isArmed, traits, nowMs } = event.facts;
  if (!isArmed) return end(state, "The rule was paused or ended before its buy was signed.");
  const danger = dangerIn(traits);
  if (danger) return end(state, danger);
  if (nowMs > state.staleAtMs) return end(state, `The buy went stale. ${state.obstacle ?? "The node was too slow."}`);
  return { state, intents: [{ type: "order", key: "buy", order: "buy", pauseAfterRefusalMs: RETRY_MS }] };
}
