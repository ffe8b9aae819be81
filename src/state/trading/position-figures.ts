import { fold, foldTicker, tidy } from "../../../protocol/text/fold";
import { sum } from "../../../protocol/solana/money";
import type { Position } from "../../../protocol/trading/position";
import { byAge, MOST_NUMBERED, numberIn, type Numbers } from "./position-numbers";

export const SORTS = {
  number: "Sort by Number",
  value: "Sort by Value",
  pnl: "Sort by P&L %",
  symbol: "Sort Alphabetically",
};
export type Sort = keyof typeof SORTS;

export interface PositionView {
  search: string;
  sort: Sort;
  reversed: boolean;
}

/** Realised and unrealised together. Null while there is no price, or nothing has a known cost. */
export function totalPnl({ realisedLamports, unrealisedLamports, investedLamports }: Position): bigint | null {
  if (unrealisedLamports === null || investedLamports === "0") return null;
  return BigInt(realisedLamports) + BigInt(unrealisedLamports);
}

interface Total {
  lamports: bigint | null;
  usd: number | null;
  /** How many positions have no figure, and so are left out. */
  missing: number;
}

function totalOf(figures: [lamports: bigint | null, usd: number | null][]): Total {
  const known = figures.filter((figure): figure is [bigint, number | null] => figure[0] !== null);
  const missing = figures.length - known.length;
  if (known.length === 0 && missing > 0) return { lamports: null, usd: null, missing };
  return {
    lamports: sum(known.map(([lamports]) => lamports)),
    usd: known.reduce<number | null>((total, [, usd]) => (total === null || usd === null ? null : total + usd), 0),
    missing,
  };
}

export const totalValueOf = (positions: readonly Position[]): Total =>
  totalOf(
    positions.map(({ valueLamports, valueUSD }) => [valueLamports === null ? null : BigInt(valueLamports), valueUSD]),
  );

export const totalPnlOf = (positions: readonly Position[]): Total =>
  totalOf(positions.map((position) => [totalPnl(position), position.PnLData.total]));

/** A ticker may have its "$", and a mint may be inside a link. */
function matches({ name, symbol, mint }: Position, search: string): boolean {
  const wanted = foldTicker(search);
  return [name, symbol, mint].some((text) => fold(text).includes(wanted)) || tidy(search).includes(mint);
}

/** Figures go from high to low and symbols from A to Z. An unknown figure comes last, reversed or not. */
export function arrangePositions(
  positions: readonly Position[],
  { search, sort, reversed }: PositionView,
  numbers: Numbers = [],
): Position[] {
  const sign = reversed ? -1 : 1;
  const figureOf = (position: Position): number | null =>
    sort === "value" ? position.valueSOL : position.PnLData.percentageChange;
  const placeOf = ({ id }: Position): number => numberIn(numbers, id) ?? MOST_NUMBERED + 1;
  const compare = (a: Position, b: Position): number => {
    if (sort === "number") return sign * (placeOf(a) - placeOf(b) || byAge(a, b));
    if (sort === "symbol") return sign * a.symbol.localeCompare(b.symbol, "en", { sensitivity: "base", numeric: true });
    const first = figureOf(a);
    const second = figureOf(b);
    return first === null || second === null
      ? Number(first === null) - Number(second === null)
      : sign * (second - first);
  };
  return positions
    .filter((position) => matches(position, search))
    .sort((a, b) => compare(a, b) || a.id.localeCompare(b.id));
}
