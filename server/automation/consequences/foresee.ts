import type { Consequence } from "../../../protocol/trading/consequence";
import { isFixedStop } from "../../../protocol/trading/levels";
import type { Level } from "../../../protocol/trading/strategy";
import { exitTokens } from "../../orders/sizing";
import { balanceOf, type OpenPosition } from "../../positions/ledger";
import { orderIn } from "../decision";
import { decideExits, type ExitEvent } from "../exits/decide-exits";
import type { ExitFacts, ExitSale } from "../exits/due-sale";
import type { ExitState } from "../exits/exit-state";
import { armedLevels } from "../exits/levels";
import { guardedPercent } from "../exits/protection-view";
import { isSameKind, readHolding, thresholdOf } from "../exits/triggers";

/** What the engine would be told if a change were made. */
export interface Supposition {
  events: ExitEvent[];
  facts?: Partial<ExitFacts>;
}

export type Outcome = Omit<Consequence, "walletId" | "mint" | "symbol" | "warning">;

/** A level that is passed at an old price will most likely sell at the next one, so that price is taken as current. */
function dueSale(state: ExitState, facts: ExitFacts): ExitSale | undefined {
  const unhindered = { ...facts, isPriceCurrent: true, ownTrade: null };
  return orderIn(decideExits(state, { type: "confirm", facts: unhindered }))?.order;
}

function describe(sale: ExitSale | undefined, position: OpenPosition | null): Consequence["sale"] {
  if (!sale || !position) return null;
  const { size, reason } = sale;
  if ("share" in size) return { percent: Number(size.share) / 100, reason };
  const tokens = exitTokens(size.ofBought, position.bought, size.owed);
  return { percent: Number(((Number(tokens) / Number(balanceOf(position))) * 100).toPrecision(4)), reason };
}

/** The fixed stops that stand higher than every one that will be armed. */
function loosenedStops(state: ExitState, armed: Level[], facts: ExitFacts): Level[] {
  const { position, pool } = facts;
  const stops = armed.filter(({ id }) => isFixedStop(id));
  if (!position?.bought || !pool || stops.length === 0) return [];
  const reading = readHolding(state, position, pool, facts);
  const isAboveAll = (old: Level): boolean =>
    stops.every((stop) => (thresholdOf(old, reading) ?? 0n) > (thresholdOf(stop, reading) ?? 0n));
  return armedLevels(state).filter((old) => isFixedStop(old.id) && isAboveAll(old));
}

/** Asks the engine's own decision before and after a change, and throws its state away. */
export function foresee(state: ExitState, facts: ExitFacts, { events, facts: changed }: Supposition): Outcome {
  const next = events.reduce((before, event) => decideExits(before, event).state, state);
  const nextFacts = { ...facts, ...changed };
  const { position } = nextFacts;
  const dueNow = dueSale(state, facts);
  const dueNext = dueSale(next, nextFacts);
  const armed = position?.bought ? armedLevels(next) : [];
  const isRemoved = (old: Level): boolean => !armed.some((level) => isSameKind(level, old));
  const isDropped = position !== null && dueNow?.origin !== dueNext?.origin;
  // A buy or an edit that gives a stop loss another percentage is routine, and is not held up by a warning.
  const isTold = ({ id }: Level): boolean => id !== "sl" || events.some(({ type }) => type === "levelsNamed");
  return {
    armed,
    removed: position?.bought ? armedLevels(state).filter(isRemoved) : [],
    loosened: loosenedStops(state, armed, nextFacts).filter(isTold),
    sale: describe(dueNext, position),
    droppedSale: isDropped ? describe(dueNow, facts.position) : null,
    guardedPercent: position ? guardedPercent(position) : 100,
    isPriceCurrent: nextFacts.isPriceCurrent,
  };
}
