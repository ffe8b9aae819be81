import type { Position } from "../../../protocol/trading/position";

export const MOST_NUMBERED = 9;
/** A number stays unused for this long after its position closes, since the user may still be about to press it. */
export const NUMBER_RESTS_MS = 30_000;

interface Holder {
  id: string;
  closedAt?: number;
}

/** The position that holds each number, from 1. */
export type Numbers = readonly (Holder | undefined)[];

type Dated = Pick<Position, "id" | "openedAt">;

export const byAge = (a: Dated, b: Dated): number => a.openedAt.localeCompare(b.openedAt) || a.id.localeCompare(b.id);

/** A position keeps its number for as long as it is open. The lowest free numbers go to the oldest without one. */
export function assignNumbers(before: Numbers, open: readonly Dated[], now: number): Numbers {
  const openIds = new Set(open.map(({ id }) => id));
  const numbered = new Set(before.map((holder) => holder?.id));
  const waiting = open.filter(({ id }) => !numbered.has(id)).sort(byAge);
  return Array.from({ length: MOST_NUMBERED }, (_, at) => {
    const holder = before[at];
    if (holder && openIds.has(holder.id)) return { id: holder.id };
    const closedAt = holder?.closedAt ?? now;
    if (holder && now - closedAt < NUMBER_RESTS_MS) return { id: holder.id, closedAt };
    const next = waiting.shift();
    return next && { id: next.id };
  });
}

export function numberIn(numbers: Numbers, positionId: string): number | undefined {
  return numbers.findIndex((holder) => holder?.id === positionId) + 1 || undefined;
}

/** Where the tab keeps them. */
export const NUMBERS_KEY = "position-numbers";

export const numbersToText = (numbers: Numbers): string => numbers.map((holder) => holder?.id ?? "").join(" ");

export const numbersFromText = (text: string | null): Numbers =>
  (text ?? "").split(" ").map((id) => (id ? { id } : undefined));
