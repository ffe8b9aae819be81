import { type Column, filled, shareOf, type Table } from "./table";

/** The columns to read, the surest first. With none, the user must say which. */
export type Reach = Column[] | "every cell";

const MOST = 0.5;

const looksLikeNames = ({ values }: Column): boolean =>
  shareOf(values, (value) => /^\p{Lu}\p{Ll}+$|\s/u.test(value)) === 1;
const repeatsItself = ({ values }: Column): boolean => new Set(values).size <= values.length / 2;

function underHeader(columns: Column[]): Reach {
  const scoreOf = ({ heading, readable, marked }: Column): number => (heading?.rank ?? 0) + readable + 2 * marked;
  const marked = columns.filter((column) => column.marked > MOST && !column.heading?.foreign);
  const named = columns.filter(({ heading, readable }) => heading?.rank && readable > 0);
  // An "Account" column may hold display names, so a column that clearly holds handles is preferred.
  const sure = named.some(
    (column) =>
      (column.heading?.rank ?? 0) >= 2 || column.marked > MOST || (column.readable === 1 && !looksLikeNames(column)),
  );
  if (!sure && marked.length > 0) return marked;
  if (named.length > 0) return named.toSorted((a, b) => scoreOf(b) - scoreOf(a));
  return columns.filter(({ heading }) => (heading?.rank ?? 0) >= 2);
}

function withoutHeader({ body, columns }: Table): Reach {
  const wide = body.filter((line) => filled(line).length > 1);
  if (columns.length < 2 || wide.length < 2) return "every cell";
  const holdsOtherThings = columns.some(({ readable, values }) => readable < 0.75 && values.length > wide.length / 2);
  const even = wide.every(({ cells }) => cells.length === wide[0]?.cells.length);
  if (!even && !holdsOtherThings) return "every cell";

  const marked = columns.filter((column) => column.marked > MOST);
  const likely = columns.filter(
    (column) => column.readable > MOST && !looksLikeNames(column) && !repeatsItself(column),
  );
  if (likely.length === columns.length || marked.length === columns.length) return "every cell";
  if (marked.length > 0) return marked;
  return likely.length === 1 ? likely : [];
}

/** Tells a list, where every cell is an account, from a table, where most cells are something else. */
export function chooseColumns(table: Table): Reach {
  if (!table.header) return withoutHeader(table);
  const [only, second] = filled(table.header);
  // One heading over lines such as "ada, bo, cy" heads a list.
  if (only && !second && table.columns.length > 1) return withoutHeader(table);
  return underHeader(table.columns);
}
