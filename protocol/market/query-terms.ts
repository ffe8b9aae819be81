import type { CoinQuery, CoinSort, ListName } from "./coin-query";

/** The same for equal queries, in whatever order their fields were written. */
export function queryKey(query: CoinQuery): string {
  return JSON.stringify(query, (_, part: unknown) =>
    part && typeof part === "object" && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part,
  );
}

export const defaultSortOf = (list: ListName): CoinSort => (list === "graduating" ? "progress" : "age");
