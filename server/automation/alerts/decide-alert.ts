import type { Address } from "../../../protocol/solana/address";
import { wholeDollars } from "../../../protocol/solana/money";
import type { CreatorProblem } from "../creators/creator-watch";
import type { Decision, RunnerEvent } from "../decision";
import type { AlertState, Progress } from "./alert-state";

export interface AlertFacts {
  /** In lamports per raw token. Null unless it is current. */
  price: number | null;
  /** Null also while SOL's price is not current. */
  marketCapUsd: number | null;
  /** It trades in a pool, and no longer on its curve. */
  graduated: boolean;
  /** The user has turned off this alert of their holdings. */
  isOff: boolean;
  crashPercent: number;
  /** On the monotonic clock. */
  nowMs: number;
  /** In Unix milliseconds. */
  now: number;
}

export type AlertEvent =
  | { type: "cancelled"; now: number }
  | { type: "forgotten" }
  /** A holding began, at this price. */
  | { type: "held"; price: number }
  /** The user bought more of the coin. */
  | { type: "bought" }
  | { type: "creatorLookedUp"; launchedBy: Address[] | undefined; problem: CreatorProblem | null }
  | { type: "creatorSold"; slot: number };

type AlertDecision = Decision<AlertState, never>;

const quietly = (state: AlertState): AlertDecision => ({ state, intents: [] });
const withProgress = (state: AlertState, change: Partial<Progress>): AlertState => ({
  ...state,
  progress: { ...state.progress, ...change },
});

/** Decides what one alert does next. Pure, and it never asks for an order. */
export function decideAlert(state: AlertState, event: RunnerEvent<AlertFacts> | AlertEvent): AlertDecision {
  const { progress, terms } = state;
  if (event.type === "forgotten") return quietly(withProgress(state, { forgotten: true }));
  if (progress.status !== "waiting") return quietly(state);
  switch (event.type) {
    case "tick":
      return terms.condition.on === "crash" ? followCrash(state, event.facts) : fireIfMet(state, event.facts);
    case "cancelled":
      return end(state, "cancelled", event.now);
    case "held":
      return quietly(withProgress(state, { peak: event.price }));
    case "bought":
      // Whoever buys the dip wants to hear of the next fall, which counts from here.
      return quietly(progress.crashed ? withProgress(state, { crashed: false, peak: undefined }) : state);
    case "creatorLookedUp": {
      const { launchedBy, problem } = event;
      const next = launchedBy && !progress.launchedBy ? withProgress(state, { launchedBy }) : state;
      return quietly({ ...next, creatorProblem: problem });
    }
    case "creatorSold": {
      const isNews = event.slot > terms.fromSlot && progress.soldAtSlot === undefined;
      if (!isNews) return quietly(state);
      return { state: withProgress(state, { soldAtSlot: event.slot }), intents: [{ type: "wake", inMs: 0 }] };
    }
    case "confirm":
    case "refused":
      return quietly(state);
  }
}

function end(state: AlertState, status: Progress["status"], endedAt: number, message?: string): AlertDecision {
  const told = message === undefined ? [] : [{ type: "warn", message } as const];
  return { state: withProgress(state, { status, endedAt }), intents: [...told, { type: "end" }] };
}

function fireIfMet(state: AlertState, facts: AlertFacts): AlertDecision {
  if (facts.nowMs >= state.deadlineMs) return end(state, "expired", facts.now);
  const message = facts.isOff ? undefined : newsOf(state, facts);
  return message === undefined ? quietly(state) : end(state, "fired", facts.now, message);
}

/** What to tell the user, if the condition is met. */
function newsOf({ terms: { condition }, progress }: AlertState, facts: AlertFacts): string | undefined {
  const { marketCapUsd: cap, price, graduated } = facts;
  const now = `Its market cap is ${cap === null ? "not known" : wholeDollars(cap)}.`;
  if (condition.on === "developerSold") return progress.soldAtSlot === undefined ? undefined : now;
  if (condition.on === "migration") return graduated && price !== null ? `It now trades in a pool. ${now}` : undefined;
  if (condition.on === "crash" || cap === null) return undefined;
  const { direction, marketCapUsd, movePercent } = condition;
  if (direction === "above" ? cap < marketCapUsd : cap > marketCapUsd) return undefined;
  if (movePercent === undefined) return now;
  return `${now} You asked to hear of a ${movePercent > 0 ? "rise" : "fall"} of ${Math.abs(movePercent)}%.`;
}

/**
 * A crash is a fall from the peak, however long it takes. It is told once, and is over when the price is back halfway
 * between the crash's threshold and the peak. Prices are in SOL, so it needs no dollar price.
 */
function followCrash(state: AlertState, { price, marketCapUsd, crashPercent, isOff }: AlertFacts): AlertDecision {
  const { peak = 0, crashed, crashes = 0 } = state.progress;
  if (price === null) return quietly(state);
  const fallPercent = ((peak - price) * 100) / peak;
  if (price > peak || (crashed && fallPercent <= crashPercent / 2))
    return quietly(withProgress(state, { peak: price, crashed: false }));
  if (crashed || !(fallPercent >= crashPercent)) return quietly(state);

  const next = withProgress(state, { crashed: true, crashes: crashes + 1 });
  const caps =
    marketCapUsd === null
      ? ""
      : ` Its market cap went from ${wholeDollars((marketCapUsd * peak) / price)} to ${wholeDollars(marketCapUsd)}.`;
  const message = `It is ${Math.round(fallPercent)}% below its peak.${caps}`;
  return { state: next, intents: isOff ? [] : [{ type: "warn", message }] };
}
