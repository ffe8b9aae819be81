import { type Bps, WHOLE_BPS } from "../../../protocol/solana/money";
import { isAtMarketCap } from "../../../protocol/trading/levels";
import { balanceOf, type OpenPosition } from "../../positions/ledger";
import type { Pool } from "../../venues/venue";
import type { Decision, Intent } from "../decision";
import { type DueLevel, type ExitState, withSaved } from "./exit-state";
import {
  armedLevels,
  attemptedLevels,
  callOff,
  dropOutdatedStops,
  failedAttempts,
  keepUnsentStops,
  unfinishedLevels,
} from "./levels";
import { PAUSE_AFTER_REFUSAL_MS, RECHECK_MS, retryPauseMs } from "./retries";
import { raisePeak } from "./trailing-peak";
import { dueLevels, isSameLevel, readHolding, sizeOf } from "./triggers";

/** What an exit decision needs to know of the world at one moment. */
export interface ExitFacts {
  /** Null once the position has ended. */
  position: OpenPosition | null;
  /** The time since its first buy. */
  heldMs: number;
  /** The post that it was bought on is gone, since whenever. */
  isPostDeleted: boolean;
  /** When the user pressed panic, if buying has not been resumed. */
  haltedAt: string | null;
  /** The pool as it was last seen. */
  pool: Pool | null;
  /** Turns a pool's price into the coin's market cap in dollars. Null until the price of SOL has been read. */
  marketCapPerPrice: number | null;
  /** False if the price is old, is from before our own last trade, or is that of a curve that has completed. */
  isPriceCurrent: boolean;
  /** Set while the wallet has an order in flight in this coin. `walletTokens` is the balance that the chain shows. */
  ownTrade: { walletTokens: bigint | undefined } | null;
  /** On the monotonic clock. */
  nowMs: number;
}

export interface ExitSale {
  origin: "exit" | "panic";
  /** Stops come first. A panic sale has none. */
  levels: DueLevel[];
  size: { share: Bps } | { ofBought: Bps[]; owed: bigint };
  reason: string;
}

export type ExitDecision = Decision<ExitState, ExitSale>;

const RECHECK: Intent<ExitSale> = { type: "wake", inMs: RECHECK_MS };
const PANIC_SALE: ExitSale = {
  origin: "panic",
  levels: [],
  size: { share: WHOLE_BPS },
  reason: "Panic: sell everything.",
};

/** Panic does not cover tokens that arrived from outside after it was pressed. One from a backup waits as its levels do. */
export function isUnderPanic(
  { saved }: ExitState,
  { bought, openedAt }: OpenPosition,
  haltedAt: string | null,
): boolean {
  if (haltedAt === null || haltedAt < (saved.restored?.at ?? "")) return false;
  return bought > 0n || openedAt <= haltedAt;
}

/** Finds what must be sold now, if anything. */
export function findDueSale(before: ExitState, facts: ExitFacts): ExitDecision {
  const { position, pool, ownTrade, heldMs } = facts;
  if (!position) return { state: before, intents: [] };
  if (isUnderPanic(before, position, facts.haltedAt)) {
    // A received token waits until it has a price. Otherwise thousands of junk tokens would be looked up at once.
    return { state: before, intents: position.bought > 0n || pool ? [sell(before, PANIC_SALE)] : [] };
  }
  if (before.saved.restored) return { state: before, intents: [] };

  let state = dropOutdatedStops(before, position);
  const armed = armedLevels(state);
  const unfinished = unfinishedLevels(state);
  const trails = armed.some(({ id }) => id === "trailing");
  if (!trails && state.saved.peak !== undefined) state = withSaved(state, { peak: undefined });
  // The bought tokens were sold some other way. Drop the pending stop, so that it cannot sell a later buy.
  if (position.bought === 0n && unfinished.length > 0) state = callOff(state);
  if (position.bought === 0n || armed.length + unfinished.length === 0) return { state, intents: [] };
  if (state.saved.boughtAt !== position.boughtAt)
    state = withSaved(state, { boughtAt: position.boughtAt, peak: undefined, creatorSold: undefined });
  if (!pool || !facts.isPriceCurrent) return { state, intents: [RECHECK] };

  const reading = readHolding(state, position, pool, facts);
  if (trails && !ownTrade) state = raisePeak(state, reading.value, position.bought);
  const timeLeftMs = (armed.find(({ id }) => id === "time")?.trigger ?? 0) * 1_000 - heldMs;
  const intents: Intent<ExitSale>[] = timeLeftMs > 0 ? [{ type: "wake", inMs: timeLeftMs }] : [];
  // Nothing signals that the price of SOL has moved.
  if (armed.some(({ id }) => isAtMarketCap(id))) intents.push(RECHECK);

  const levels = dueLevels(armed, unfinished, reading);
  const dueDuringTradeSince = levels.length > 0 && ownTrade ? (state.dueDuringTradeSince ?? facts.nowMs) : null;
  if (dueDuringTradeSince !== state.dueDuringTradeSince) state = { ...state, dueDuringTradeSince };
  if (levels.length === 0) {
    if (failedAttempts(state).length > 0) state = withSaved(state, { countFrom: state.attempts.length });
    return { state, intents };
  }
  if (mayBeOwnPriceMove(state, position, facts)) return { state, intents: [...intents, RECHECK] };

  state = keepUnsentStops(state, levels, position);
  const reason = levels.map((level) => level.reason).join(" ");
  return { state, intents: [...intents, sell(state, { origin: "exit", levels, size: sizeOf(levels), reason })] };
}

/**
 * Our own order moves the price just before its fill is booked, so a level that becomes due meanwhile waits. The wait is
 * short if the wallet's balance shows that the order has not landed: a lost order must not hold up a stop.
 */
function mayBeOwnPriceMove(state: ExitState, position: OpenPosition, { ownTrade, nowMs }: ExitFacts): boolean {
  if (!ownTrade || state.dueDuringTradeSince === null) return false;
  return nowMs - state.dueDuringTradeSince < RECHECK_MS || ownTrade.walletTokens !== balanceOf(position);
}

function sell(state: ExitState, sale: ExitSale): Intent<ExitSale> {
  const attempted = attemptedLevels(state);
  // A newly due level, or a panic, does not wait out the pause after another level's failures.
  const isNewSale =
    sale.origin === "panic"
      ? attempted.length > 0
      : sale.levels.some((level) => !attempted.some((old) => isSameLevel(level, old)));
  return {
    type: "order",
    key: sale.origin === "panic" ? "panic" : sale.levels.map(({ id }) => id).join(),
    order: sale,
    pauseAfterRefusalMs: PAUSE_AFTER_REFUSAL_MS,
    pauseAfterFailureMs: isNewSale ? 0 : retryPauseMs(failedAttempts(state)),
  };
}
