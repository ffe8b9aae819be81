import { batch } from "@legendapp/state";
import type { Position } from "../../protocol/position";
import { CursorList } from "./cursor-list";
import { focusPane } from "./focus";
import { arrangePositions, type PositionView } from "./position-figures";
import { value } from "./value";

/** Every wallet's open positions. Null until they have loaded. */
export const positions$ = value<readonly Position[] | null>(null);
/** Why the last fetch failed. What was known before it stays. */
export const positionsError$ = value<string | null>(null);
export const positionView$ = value<PositionView>({ search: "", sort: "value", reversed: false });
/** What the Positions pane lists. */
export const positionList = new CursorList<Position>((position) => position.id);

function list(): void {
  positionList.replace(arrangePositions(positions$.peek() ?? [], positionView$.peek()));
}

export function receivePositions(positions: Position[]): void {
  batch(() => {
    positions$.set(positions);
    positionsError$.set(null);
    list();
  });
}

/** The user asked for this order, so it does not wait for the cursor. */
export function changePositionView(change: Partial<PositionView>): void {
  positionView$.set({ ...positionView$.peek(), ...change });
  positionList.release();
  list();
}

export function showPosition(id: string): void {
  changePositionView({ search: "" });
  // If it has closed meanwhile, the keys must not be left on some other position.
  positionList.cursor$.set(null);
  positionList.select(id);
  focusPane("positions");
}

export function positionIn(walletId: string | undefined, mint: string): Position | undefined {
  return positions$.get()?.find((position) => position.walletId === walletId && position.mint === mint);
}
