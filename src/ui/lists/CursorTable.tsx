import {
  type ComponentProps,
  type CSSProperties,
  memo,
  type ReactNode,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from "react";
import { classes } from "../styles/classes";
import { type Column, fittingColumns, gridTemplateOf, HEADING_HEIGHT, ROW_HEIGHT } from "./columns";
import { CursorGrid, type RowProps } from "./CursorGrid";
import * as css from "./CursorTable.css";

type GridProps<Item> = Omit<ComponentProps<typeof CursorGrid<Item>>, "Row" | "estimatedRowHeight" | "table">;

const ARROWS = { ascending: " ↑", descending: " ↓" };

function Headings<Item>({ columns }: { columns: readonly Column<Item>[] }): ReactNode {
  return (
    <div className={css.headings} role="row" aria-rowindex={1}>
      {columns.map(({ title, help, alignRight, sort }) => (
        <div
          key={title}
          className={classes(css.cell, alignRight && css.right)}
          role="columnheader"
          aria-sort={sort?.direction}
          title={help}
        >
          {sort ? (
            <button type="button" className={css.sortButton} tabIndex={-1} onClick={sort.choose}>
              {title}
              <span aria-hidden>{sort.direction && ARROWS[sort.direction]}</span>
            </button>
          ) : (
            title
          )}
        </div>
      ))}
    </div>
  );
}

function PlainCells<Item>({ item, columns }: { item: Item; columns: readonly Column<Item>[] }): ReactNode {
  return columns.map(({ title, alignRight, cell }) => (
    <div key={title} className={classes(css.cell, alignRight ? css.right : css.text)} role="gridcell">
      {cell(item, columns)}
    </div>
  ));
}
/** Cells are not told of the cursor, so moving it redraws none of them. They can style by the row's `aria-selected`. */
const Cells = memo(PlainCells) as typeof PlainCells;

/** A list in aligned rows, with as many of its columns as fit. Give it the same `columns` array on every render. */
export function CursorTable<Item>({
  columns,
  ...grid
}: GridProps<Item> & { columns: readonly Column<Item>[] }): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const scroller = frame.current?.firstElementChild;
    if (!scroller) return;
    const observer = new ResizeObserver(() => setWidth(scroller.clientWidth));
    observer.observe(scroller);
    setWidth(scroller.clientWidth);
    return () => observer.disconnect();
  }, []);

  const fitting = fittingColumns(columns, width);
  // Columns leave in one order, so their count says which they are. Rows are rebuilt only when it changes.
  // eslint-disable-next-line react-hooks/exhaustive-deps -- see above
  const shown = useMemo(() => fitting, [columns, fitting.length]);
  const Row = useMemo(
    () =>
      function Row({ item }: RowProps<Item>): ReactNode {
        return <Cells item={item} columns={shown} />;
      },
    [shown],
  );

  return (
    <div ref={frame} className={css.table} style={{ "--columns": gridTemplateOf(shown) } as CSSProperties}>
      <CursorGrid
        {...grid}
        Row={Row}
        estimatedRowHeight={ROW_HEIGHT}
        table={{ headings: <Headings columns={shown} />, headingHeight: HEADING_HEIGHT, rowClass: css.row }}
      />
    </div>
  );
}
