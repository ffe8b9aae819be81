import type { CoinState } from "./coin-state";
import type { CoinStore } from "./coin-store";

const NONE: ReadonlySet<CoinState> = new Set();

/** The known coins, grouped by a key that several may share. A coin with an empty key joins no group. */
export class CoinGroups {
  private readonly groups = new Map<string, Set<CoinState>>();
  private readonly keys = new WeakMap<CoinState, string>();

  constructor(coinStore: CoinStore, keyOf: (coin: CoinState) => string) {
    const leave = (coin: CoinState): void => {
      const key = this.keyOf(coin);
      const group = this.groups.get(key);
      if (group?.delete(coin) && group.size === 0) this.groups.delete(key);
    };
    coinStore.dropped.listen(leave);
    coinStore.identified.listen((coin) => {
      leave(coin);
      const key = keyOf(coin);
      this.keys.set(coin, key);
      if (key !== "") this.groups.set(key, (this.groups.get(key) ?? new Set<CoinState>()).add(coin));
    });
  }

  keyOf(coin: CoinState): string {
    return this.keys.get(coin) ?? "";
  }

  of(key: string): ReadonlySet<CoinState> {
    return this.groups.get(key) ?? NONE;
  }
}
