import { useLayoutEffect } from "react";
import type { CursorList } from "../../ui/lists/cursor-list";

/** Where each list's cursor was when it left the screen. */
const lastCursors = new WeakMap<object, string | null>();

/** Fills a list for as long as it is on show, so that no key acts on a row that is out of sight. */
export function useRows<Row>(list: CursorList<Row>, rows: readonly Row[]): void {
  useLayoutEffect(() => {
    list.release();
    list.replace(rows);
  }, [list, rows]);
  useLayoutEffect(() => {
    list.select(lastCursors.get(list) ?? "");
    return () => {
      lastCursors.set(list, list.cursor$.peek());
      list.clear();
    };
  }, [list]);
}
