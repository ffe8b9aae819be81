import { cursorTable$, holderList, launchList } from "../../state/developer";
import type { Pane } from "../pane";

const inUse = (): typeof launchList | typeof holderList =>
  cursorTable$.peek() === "holders" || launchList.ids$.peek().length === 0 ? holderList : launchList;

export function switchTable(): void {
  (inUse() === launchList ? holderList : launchList).move(-Infinity);
}

/** One cursor runs through the launches and on into the holders. */
export const bothTables: NonNullable<Pane["list"]> = {
  move(rows) {
    const list = inUse();
    const cursor = list.cursor$.peek();
    if (rows === 1 && list === launchList && cursor === list.ids$.peek().at(-1)) holderList.move(-Infinity);
    else if (rows === -1 && list === holderList && cursor === list.ids$.peek()[0]) launchList.move(Infinity);
    else list.move(rows);
  },
  release() {
    launchList.release();
    holderList.release();
  },
  waiting$: launchList.waiting$,
  cursor$: launchList.cursor$,
};
