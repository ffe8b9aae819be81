import type { Address } from "../../protocol/address";
import type { Traded } from "../venues/venue";

const SNIPER_SLOTS = 3;
const TOP_COUNT = 10;

export interface HolderFigures {
  holders: number;
  /** Raw tokens. */
  dev: number;
  top10: number;
  bundle: number;
  snipers: number;
}

/** Who holds a coin, as far as its trades show. Curves and pools are never traders, so they are never counted. */
export class Holders {
  private readonly wallets = new Map<Address, { balance: number; firstSlot: number }>();

  constructor(
    private readonly creator: Address,
    private readonly launchSlot: number,
  ) {}

  apply({ trader, side, tokenAmount }: Traded, slot: number): void {
    const wallet = this.wallets.get(trader);
    const change = side === "buy" ? Number(tokenAmount) : -Number(tokenAmount);
    if (wallet) wallet.balance = Math.max(0, wallet.balance + change);
    else if (change > 0) this.wallets.set(trader, { balance: change, firstSlot: slot });
  }

  figures(): HolderFigures {
    const figures = { holders: 0, dev: 0, top10: 0, bundle: 0, snipers: 0 };
    const balances: number[] = [];
    for (const [address, { balance, firstSlot }] of this.wallets) {
      if (balance === 0) continue;
      balances.push(balance);
      if (address === this.creator) figures.dev += balance;
      else if (firstSlot === this.launchSlot) figures.bundle += balance;
      else if (firstSlot <= this.launchSlot + SNIPER_SLOTS) figures.snipers += balance;
    }
    const largest = balances.sort((a, b) => b - a).slice(0, TOP_COUNT);
    return { ...figures, holders: balances.length, top10: largest.reduce((total, balance) => total + balance, 0) };
  }
}
