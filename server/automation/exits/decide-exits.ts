import type { Address } from "../../../protocol/solana/address";
import { isInFlight } from "../attempts";
import { orderIn, type RunnerEvent } from "../decision";
import { type ExitDecision, type ExitFacts, findDueSale } from "./due-sale";
import { type ExitConfig, type ExitState, type SavedExits, withSaved } from "./exit-state";
import {
  applyBoughtLevels,
  applyBoughtStrategy,
  applyNamedLevels,
  applyOverride,
  armedLevels,
  attemptedLevels,
  type BoughtLevels,
  callOff,
  type NamedLevels,
  type OverrideChange,
} from "./levels";
import { RECHECK_MS } from "./retries";
import { applySaleImpact, noteSaleImpact, type OwnSale } from "./trailing-peak";

/** These only change the state. The tick that follows finds what has become due. */
export type ExitEvent =
  /** The user chose other levels for this position. */
  | ({ type: "overridden" } & OverrideChange)
  /** The user set some levels, and the others stay. */
  | ({ type: "levelsNamed" } & NamedLevels)
  | ({ type: "levelsBought" } & BoughtLevels)
  | ({ type: "strategyBought"; isFirstBuy: boolean } & OverrideChange)
  /** The database was restored, or the token account's history since the backup was read. Undefined if it is empty. */
  | { type: "restoreChecked"; restored: SavedExits["restored"] }
  /** The user created, edited, deleted or assigned a strategy. */
  | { type: "strategiesChanged"; config: ExitConfig }
  | { type: "buyFilled" }
  | ({ type: "saleSent" } & OwnSale)
  | { type: "saleSettled"; tradeId: string; filled: boolean }
  /** Starts the watch on the creator from `slot` if that level is armed, and otherwise ends it. */
  | { type: "creatorWatchChecked"; hasBought: boolean; slot: number }
  | { type: "creatorLookedUp"; launchedBy: Address[] | undefined; problem: string | null }
  | { type: "creatorSold"; slot: number };

const UNEXPECTED = "The server could not place the sale. Its log has the cause.";

/** Decides what one position's exits do next. Pure, so that a preview or a replay can ask it too. */
export function decideExits(state: ExitState, event: RunnerEvent<ExitFacts> | ExitEvent): ExitDecision {
  switch (event.type) {
    case "tick":
      return tick(state, event.facts);
    case "confirm":
      return findDueSale(state, event.facts);
    case "refused":
      return obstruct(state, event.refusal?.message ?? UNEXPECTED);
    default:
      return { state: update(state, event), intents: [] };
  }
}

export const awaitsCreatorSale = ({ saved }: ExitState): boolean =>
  saved.creatorWatchedFrom !== undefined && !saved.creatorSold;

function tick(state: ExitState, facts: ExitFacts): ExitDecision {
  if (state.sending || isInFlight(state.attempts)) return { state, intents: [] };
  const decision = findDueSale(state, facts);
  if (state.obstacle === null || orderIn(decision)) return decision;
  return { ...decision, state: { ...decision.state, obstacle: null } };
}

/** An exit never gives up. It tells the user why it cannot sell, once for each cause, and tries again. */
function obstruct(state: ExitState, obstacle: string): ExitDecision {
  const retry = { type: "wake", inMs: RECHECK_MS } as const;
  if (obstacle === state.obstacle) return { state, intents: [retry] };
  return { state: { ...state, obstacle }, intents: [retry, { type: "warn", message: obstacle }] };
}

function update(state: ExitState, event: ExitEvent): ExitState {
  switch (event.type) {
    case "overridden":
      return applyOverride(state, event);
    case "levelsNamed":
      return applyNamedLevels(state, event);
    case "levelsBought":
      return applyBoughtLevels(state, event);
    case "strategyBought":
      return applyBoughtStrategy(state, event);
    case "restoreChecked":
      return withSaved(state, { restored: event.restored });
    case "strategiesChanged": {
      const settled = state.attempts.length - Number(isInFlight(state.attempts));
      return withSaved({ ...state, config: event.config }, settled > 0 ? { settledAtEdit: settled } : {});
    }
    case "buyFilled":
      // The rest of a partial sale may wait for days, and must not sell a later buy.
      return attemptedLevels(state).some(({ owed }) => owed) ? callOff(state) : state;
    case "saleSent":
      return noteSaleImpact(state, event);
    case "saleSettled":
      return applySaleImpact(state, event.tradeId, event.filled);
    case "creatorWatchChecked":
      // The levels may yet come back as they were, and a sale made since the backup must then count.
      if (state.saved.restored?.history === "unread") return state;
      return event.hasBought && armedLevels(state).some(({ id }) => id === "creator")
        ? withSaved(state, { creatorWatchedFrom: state.saved.creatorWatchedFrom ?? event.slot })
        : withSaved(state, { creatorWatchedFrom: undefined, creatorSold: undefined });
    case "creatorLookedUp":
      return withSaved({ ...state, creatorProblem: event.problem }, { launchedBy: event.launchedBy });
    case "creatorSold":
      return event.slot > (state.saved.creatorWatchedFrom ?? Infinity)
        ? withSaved(state, { creatorSold: true })
        : state;
  }
}
