import type { Override } from "../../../protocol/trading/automation";
import type { ExitLevels, Level } from "../../../protocol/trading/strategy";
import {
  fieldListOf,
  isAboveEntry,
  isAtMarketCap,
  isTakeProfit,
  levelsOf,
  toExitLevels,
} from "../../../protocol/trading/levels";
import type { OpenPosition } from "../../positions/ledger";
import { type Attempt, failuresIn } from "../attempts";
import { type DueLevel, type ExitConfig, type ExitState, withSaved } from "./exit-state";
import { hasSameTrigger, isSameKind, isSameLevel } from "./triggers";

type FiredLevel = DueLevel & { firedAt: string | null; attempt: number };

export interface OverrideChange {
  override: Override;
  /** The levels that the override stands for. */
  config: ExitConfig;
  at: string;
}

export interface NamedLevels {
  levels: ExitLevels;
  at: string;
}

/** `at` is when the buy filled. */
export interface BoughtLevels extends NamedLevels {
  placedAt: string;
  /** The position had no bought tokens before this buy. */
  isFirstBuy: boolean;
}

const rearmKey = ({ attempt, id }: FiredLevel): string => `${attempt}:${id}`;

/**
 * The levels whose sale has filled in full. One that sells 100% never counts: if the position outlives that sale, more
 * tokens were bought or freed while it was in flight, and the level stays armed for them.
 */
export function firedLevels({ attempts, saved }: ExitState): FiredLevel[] {
  return attempts
    .filter(({ status, unsold }) => status === "filled" && unsold === 0n)
    .flatMap(({ plan, settledAt, number }) => plan.map((level) => ({ ...level, firedAt: settledAt, attempt: number })))
    .filter((level) => level.sellPercent < 100 && !saved.rearmed?.includes(rearmKey(level)));
}

/** The levels that are set, less a stop to entry while no take-profit has filled. */
function levelsInForce({ config: { levels }, attempts }: ExitState): Level[] {
  const waits = ({ id }: Level): boolean =>
    id === "breakeven" &&
    !attempts.some(({ status, plan }) => status === "filled" && plan.some((sold) => isTakeProfit(sold.id)));
  return levels.some(waits) ? levels.filter((level) => !waits(level)) : levels;
}

/**
 * The levels that can still fire. A strategy edit arms a fired level again only if it moves the trigger further out,
 * and only if it was made after that level's sale had settled.
 */
export function armedLevels(state: ExitState): Level[] {
  const levels = levelsInForce(state);
  if (state.saved.restored) return [];
  if (state.attempts.length === 0) return levels;
  const fired = firedLevels(state);
  const isSpentBy = (level: Level, old: FiredLevel): boolean => {
    if (hasSameTrigger(level, old)) return true;
    const replaced =
      old.attempt < (state.saved.settledAtEdit ?? 0) || levels.some((other) => hasSameTrigger(other, old));
    return level.id === old.id && !(replaced && level.trigger > old.trigger);
  };
  return levels.filter((level) => !fired.some((old) => isSpentBy(level, old)));
}

/** The levels of the last sale, if it is in flight, did not fill, or sold only the part that the pool could pay for. */
export function attemptedLevels({ attempts, saved }: ExitState): DueLevel[] {
  const last = attempts.at(-1);
  if (!last || last.number < (saved.calledOffBefore ?? 0)) return [];
  if (last.status !== "filled") return last.plan;
  return last.unsold > 0n ? last.plan.map((level) => ({ ...level, owed: last.unsold.toString() })) : [];
}

/** The levels that became due and have not sold yet. They stay, even if their strategy is deleted. */
export function unfinishedLevels(state: ExitState): DueLevel[] {
  const attempted = attemptedLevels(state);
  const { unsent, restored } = state.saved;
  if (restored) return [];
  if (unsent?.forTry !== state.attempts.length) return attempted;
  return [...attempted, ...unsent.levels.filter((level) => !attempted.some((other) => isSameLevel(level, other)))];
}

/** The failed attempts at the exit that is due now. */
export function failedAttempts({ attempts, saved }: ExitState): Attempt<DueLevel[]>[] {
  return failuresIn(attempts, Math.max(saved.calledOffBefore ?? 0, saved.countFrom ?? 0));
}

/** Saves the due stops that no order records yet, so that they still sell if the price recovers or the server restarts. */
export function keepUnsentStops(state: ExitState, due: DueLevel[], position: OpenPosition): ExitState {
  const attempted = attemptedLevels(state);
  const stops = due.filter((level) => !isTakeProfit(level.id) && !attempted.some((old) => isSameLevel(level, old)));
  return withUnsent(state, stops, position);
}

/** Drops an unsent stop once it has been sent, a further buy has moved the entry, or the user has changed that level. */
export function dropOutdatedStops(state: ExitState, position: OpenPosition): ExitState {
  const { unsent } = state.saved;
  if (!unsent) return state;
  if (unsent.forTry !== state.attempts.length || position.invested > BigInt(unsent.invested))
    return withSaved(state, { unsent: undefined });
  const isChanged = (old: Level): boolean => {
    const ofKind = levelsInForce(state).filter((level) => isSameKind(level, old));
    return (
      ofKind.length > 0 && !ofKind.some((level) => hasSameTrigger(level, old) && level.sellPercent === old.sellPercent)
    );
  };
  const unchanged = unsent.levels.filter((level) => !isChanged(level));
  return withUnsent(state, unchanged, position);
}

function withUnsent(state: ExitState, levels: DueLevel[], { invested }: OpenPosition): ExitState {
  const unsent = levels.length > 0 ? { levels, forTry: state.attempts.length, invested: String(invested) } : undefined;
  return JSON.stringify(unsent) === JSON.stringify(state.saved.unsent) ? state : withSaved(state, { unsent });
}

/** Gives up every unfinished level. */
export function callOff(state: ExitState): ExitState {
  return withSaved(state, { calledOffBefore: state.attempts.length, unsent: undefined });
}

/** An override arms a fired level again only if it gives that level another trigger. */
export function applyOverride(state: ExitState, change: OverrideChange): ExitState {
  const { levels } = change.config;
  const hasNewTrigger = (old: Level): boolean =>
    levels.some(({ id }) => id === old.id) && !levels.some((level) => hasSameTrigger(level, old));
  const next = confirmed(withOverride(state, change, hasNewTrigger));
  return change.override.source === "none" ? callOff(next) : next;
}

/**
 * A script that knows only falls and rises cannot see the other levels, and must not remove them by leaving them out. They
 * stay unless their fields are given, as null to remove them.
 */
export function keepingUnnamed({ config }: ExitState, override: Override): Override {
  if (override.source !== "levels") return override;
  const unnamed = config.levels.filter(
    ({ id }) =>
      (isAtMarketCap(id) || isAboveEntry(id) || id === "post_deleted") &&
      fieldListOf(id).every((field) => override.levels[field] === undefined),
  );
  return { ...override, levels: { ...override.levels, ...toExitLevels(unnamed) } };
}

/** Named levels replace those of their kind, and are armed afresh. The others stay as they are, fired or waiting. */
export function applyNamedLevels(
  state: ExitState,
  { levels, at }: NamedLevels,
  others = state.config.levels,
): ExitState {
  const named = levelsOf(levels);
  const inForce = levelsInForce(state);
  // A stop to entry that still waits neither replaces the present stop nor is replaced by it.
  const isNamed = (old: Level): boolean =>
    named.some((level) => (level.id === "breakeven" ? old.id === level.id : isSameKind(level, old)));
  const kept = others.filter((level) => !isNamed(level) || !inForce.includes(level));
  const merged = toExitLevels([...kept, ...named]);
  const config: ExitConfig = { source: "levels", strategyId: null, levels: levelsOf(merged) };
  return withOverride(state, { override: { source: "levels", levels: merged }, config, at }, isNamed);
}

/** A first buy's levels stand in for the wallet's strategy, which has guarded nothing yet. */
export function applyBoughtLevels(state: ExitState, bought: BoughtLevels): ExitState {
  const { restored } = state.saved;
  // A buy that was in flight during the backup says nothing of what its owner wants now.
  if (restored && bought.placedAt >= restored.at) return confirmed(applyNamedLevels(state, bought, []));
  const startsAfresh = bought.isFirstBuy && state.config.source === "wallet";
  return applyNamedLevels(state, bought, startsAfresh ? [] : state.config.levels);
}

/** A preset's strategy stands in for the wallet's on a first buy. A position that is added to keeps what it has. */
export function applyBoughtStrategy(state: ExitState, change: OverrideChange & { isFirstBuy: boolean }): ExitState {
  return change.isFirstBuy && state.config.source === "wallet" ? withOverride(state, change, () => false) : state;
}

/** Ends the wait after a restore. A sale that was due in the backup is not taken up again. */
function confirmed(state: ExitState): ExitState {
  return state.saved.restored ? withSaved(callOff(state), { restored: undefined }) : state;
}

function withOverride(
  state: ExitState,
  { override, config, at }: OverrideChange,
  armsAgain: (fired: Level) => boolean,
): ExitState {
  const { overriddenAt = at, rearmed = [] } = state.saved;
  return withSaved(
    { ...state, config },
    {
      override,
      // If this went back with the machine's clock, a restart would bring back the levels of an earlier buy.
      overriddenAt: at > overriddenAt ? at : overriddenAt,
      rearmed: [...rearmed, ...firedLevels(state).filter(armsAgain).map(rearmKey)],
    },
  );
}
