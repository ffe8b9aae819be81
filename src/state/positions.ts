import type { Position } from "../../protocol/position";
import { CursorList } from "./cursor-list";
import { value } from "./value";

/** Every wallet's open positions. Null until they have loaded. */
export const positions$ = value<readonly Position[] | null>(null);
export const positionList = new CursorList<Position>((position) => position.id);

export function receivePositions(positions: Position[]): void {
  positions$.set(positions);
  positionList.replace(positions.toSorted((a, b) => (b.valueSOL ?? 0) - (a.valueSOL ?? 0)));
}

export function positionIn(walletId: string | undefined, mint: string): Position | undefined {
  return positions$.get()?.find((position) => position.walletId === walletId && position.mint === mint);
}

/** Realised and unrealised together. Null while there is no price, or nothing has a known cost. */
export function totalPnl({ realisedLamports, unrealisedLamports, investedLamports }: Position): bigint | null {
  if (unrealisedLamports === null || investedLamports === "0") return null;
  return BigInt(realisedLamports) + BigInt(unrealisedLamports);
}
