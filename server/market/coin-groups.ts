import type { CoinBook, CoinState } from "./coin-book";

const NONE: ReadonlySet<CoinState> = new Set();

/** The book's coins, grouped by something that several may share. An empty key joins no group. */
export class CoinGroups {
  private readonly groups = new Map<string, Set<CoinState>>();

  constructor(book: CoinBook, keyOf: (coin: CoinState) => string) {
    const keys = new WeakMap<CoinState, string>();
    book.added.listen((coin) => {
      const key = keyOf(coin);
      if (key === "") return;
      keys.set(coin, key);
      this.groups.set(key, (this.groups.get(key) ?? new Set<CoinState>()).add(coin));
    });
    book.dropped.listen((coin) => {
      const key = keys.get(coin) ?? "";
      const group = this.groups.get(key);
      if (group?.delete(coin) && group.size === 0) this.groups.delete(key);
    });
  }

  of(key: string): ReadonlySet<CoinState> {
    return this.groups.get(key) ?? NONE;
  }
}
