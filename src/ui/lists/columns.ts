import type { ReactNode } from "react";

export interface Column<Item> {
  title: string;
  /** What the figure means. It is the heading's tooltip. */
  help?: string;
  /** In pixels. A column that grows gets at least this. */
  width: number;
  /** Shares the spare width with the other columns that grow. */
  grows?: boolean;
  /** In a narrow pane the highest number leaves first. A column without one always stays. */
  dropOrder?: number;
  /** For figures, so that their digits line up. */
  alignRight?: boolean;
  /** Makes the heading a button. */
  sort?: { direction: "ascending" | "descending" | undefined; choose: () => void };
  /** `shown` is the columns that fit, for a cell that stands in for those that do not. */
  cell: (item: Item, shown: readonly Column<Item>[]) => ReactNode;
}

export const ROW_HEIGHT = 28;
export const HEADING_HEIGHT = 24;
export const COLUMN_GAP = 8;
export const ROW_PADDING = 10;

/** The columns that fit in a table this wide, in their given order. */
export function fittingColumns<Item>(columns: readonly Column<Item>[], tableWidth: number): Column<Item>[] {
  let room = tableWidth - 2 * ROW_PADDING + COLUMN_GAP;
  const kept = new Set<Column<Item>>();
  for (const column of columns.toSorted((a, b) => (a.dropOrder ?? -1) - (b.dropOrder ?? -1))) {
    room -= column.width + COLUMN_GAP;
    if (room >= 0 || column.dropOrder === undefined) kept.add(column);
  }
  return columns.filter((column) => kept.has(column));
}

/** Where even the columns that stay do not fit, text is cut and figures are not: "18.5%" would read as "8.5%". */
export function gridTemplateOf<Item>(columns: readonly Column<Item>[]): string {
  return columns
    .map(({ width, grows, alignRight }) => (grows ? `minmax(${alignRight ? width : 0}px, ${width}fr)` : `${width}px`))
    .join(" ");
}
