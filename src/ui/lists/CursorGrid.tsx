import { useValue } from "@legendapp/state/react";
import { useVirtualizer } from "@tanstack/react-virtual";
import {
  type ComponentType,
  memo,
  type ReactNode,
  type Ref,
  useCallback,
  useEffect,
  useId,
  useLayoutEffect,
  useMemo,
  useRef,
} from "react";
import { classes } from "../styles/classes";
import type { Value } from "../value";
import type { CursorList } from "./cursor-list";
import * as css from "./CursorGrid.css";

export interface RowProps<Item> {
  item: Item;
  selected: boolean;
}

interface Props<Item> {
  list: CursorList<Item>;
  label: string;
  Row: ComponentType<RowProps<Item>>;
  estimatedRowHeight: number;
  /** Scroll with the cursor's row when others push it along, as a list must when keys trade that row. */
  keepCursorInView?: boolean;
  /** While this is true, a cursor that is pushed past the first screenful clears instead, and the list returns to its top. */
  letsGo?: () => boolean;
  /** Another list in the same pane has the cursor, so that one takes the pane's focus. */
  idle?: boolean;
  /** Is given the ids of the rows on screen. */
  inView$?: Value<readonly string[]>;
  /** Set by `CursorTable`, whose rows all have the estimated height and draw their own cells. */
  table?: { headings: ReactNode; headingHeight: number; rowClass: string };
}

interface GridRowProps<Item> extends Pick<Props<Item>, "list" | "Row"> {
  id: string;
  index: number;
  elementId: string;
  top: number;
  selected: boolean;
  /** Set in a table, which has a row of headings. */
  tableRowClass: string | undefined;
  measure: Ref<HTMLDivElement> | undefined;
}

/** Each row listens to its own item, so a price tick redraws one row, and a move of the cursor two. */
function PlainGridRow<Item>(props: GridRowProps<Item>): ReactNode {
  const { list, Row, id, index, elementId, top, selected, tableRowClass, measure } = props;
  const item = useValue(() => list.item$(id).get());
  // A new first row moves all the others, which need not be drawn again for that.
  const content = useMemo(() => item && <Row item={item} selected={selected} />, [Row, item, selected]);
  return (
    <div
      ref={measure}
      id={elementId}
      className={classes(css.row, tableRowClass ?? css.card)}
      style={{ transform: `translateY(${top}px)` }}
      role="row"
      aria-rowindex={index + (tableRowClass ? 2 : 1)}
      aria-selected={selected}
      data-index={index}
      data-id={id}
      onClickCapture={() => list.select(id)}
    >
      {tableRowClass ? content : <div role="gridcell">{content}</div>}
    </div>
  );
}
const GridRow = memo(PlainGridRow) as typeof PlainGridRow;

/** A virtualised list with a keyboard cursor. */
export function CursorGrid<Item>(props: Props<Item>): ReactNode {
  const { list, label, Row, estimatedRowHeight, keepCursorInView, letsGo, idle, inView$, table } = props;
  const headingRows = table ? 1 : 0;
  const headingHeight = table?.headingHeight ?? 0;
  const ids = useValue(() => list.ids$.get());
  const cursor = useValue(() => list.cursor$.get());
  const scroller = useRef<HTMLDivElement>(null);
  const prefix = useId();
  const virtualizer = useVirtualizer({
    count: ids.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => ids[index] ?? index, [ids]),
    estimateSize: () => estimatedRowHeight,
    overscan: 3,
    scrollMargin: headingHeight,
    scrollPaddingStart: headingHeight,
    // Overscan rows cover one key press, so new rows can be drawn after that frame.
    useFlushSync: false,
  });

  // The virtualizer remembers the height of every row that it has ever drawn.
  useEffect(() => {
    const { itemSizeCache: heights } = virtualizer;
    if (heights.size <= 2 * ids.length) return;
    const listed = new Set<unknown>(ids);
    for (const id of heights.keys()) if (!listed.has(id)) heights.delete(id);
  }, [ids, virtualizer]);

  const place = cursor === null ? -1 : ids.indexOf(cursor);
  const followedPlace = keepCursorInView ? place : null;
  const rows = virtualizer.getVirtualItems();
  const { startIndex = 0, endIndex = -1 } = virtualizer.range ?? {};
  useLayoutEffect(() => inView$?.set(ids.slice(startIndex, endIndex + 1)), [ids, startIndex, endIndex, inView$]);
  // A row may grow when the cursor reaches it.
  const followedSize = keepCursorInView ? virtualizer.measurementsCache[place]?.size : null;
  const followed = useRef({ cursor, index: place });
  useLayoutEffect(() => {
    const index = cursor === null ? -1 : list.ids$.peek().indexOf(cursor);
    const pushed = followed.current.cursor === cursor && index > followed.current.index;
    followed.current = { cursor, index };
    if (index < 0) return;
    // Ignores the scroll position, since the virtualizer also moves it as it measures rows.
    const hidesTop = (virtualizer.measurementsCache[index]?.end ?? 0) > (virtualizer.scrollRect?.height ?? 0);
    if (pushed && hidesTop && letsGo?.()) {
      list.cursor$.set(null);
      virtualizer.scrollToOffset(0);
    } else virtualizer.scrollToIndex(index);
  }, [cursor, followedPlace, followedSize, letsGo, list, virtualizer]);

  return (
    <div
      ref={scroller}
      className={css.scroller}
      role="grid"
      aria-label={label}
      aria-rowcount={ids.length + headingRows}
      aria-activedescendant={rows.some(({ index }) => index === place) ? `${prefix}${place}` : undefined}
      tabIndex={0}
      data-pane-focus={idle ? undefined : true}
      onPointerMove={() => list.hold()}
    >
      {table?.headings}
      <div className={css.sizer} style={{ height: virtualizer.getTotalSize() }} role="rowgroup">
        {rows.map(({ index, key, start }) => (
          <GridRow
            key={key}
            list={list}
            Row={Row}
            id={String(key)}
            index={index}
            elementId={`${prefix}${index}`}
            top={start - headingHeight}
            selected={index === place}
            tableRowClass={table?.rowClass}
            measure={table ? undefined : virtualizer.measureElement}
          />
        ))}
      </div>
    </div>
  );
}
