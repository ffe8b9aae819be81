import { type Address, shortAddress } from "../../../protocol/solana/address";
import type { CoinGroups } from "../coins/coin-groups";
import type { CoinStore } from "../coins/coin-store";

/** Tells apart the known coins that share a ticker. It reads from memory only. */
export class Namesakes {
  constructor(
    private readonly coinStore: CoinStore,
    private readonly groups: { bySymbol: CoinGroups; byName: CoinGroups },
  ) {}

  /** The coin's name if no other coin has it, or else its short mint. Null if the ticker alone is enough. */
  labelOf(mint: Address): string | null {
    const { bySymbol, byName } = this.groups;
    const coin = this.coinStore.get(mint);
    if (!coin) return null;
    const ticker = bySymbol.keyOf(coin);
    if (bySymbol.of(ticker).size < 2) return null;
    const name = byName.keyOf(coin);
    return name !== ticker && byName.of(name).size === 1 ? coin.name : shortAddress(mint);
  }
}
