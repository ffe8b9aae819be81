import { useLayoutEffect } from "react";
import type { CursorList } from "../../ui/lists/cursor-list";

/** Fills a list for as long as it is on show, so that no key acts on a row that is out of sight. */
export function useRows<Row>(list: CursorList<Row>, rows: readonly Row[]): void {
  useLayoutEffect(() => {
    list.release();
    list.replace(rows);
  }, [list, rows]);
  useLayoutEffect(() => () => list.clear(), [list]);
}
