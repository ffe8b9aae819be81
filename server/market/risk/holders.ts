import type { Holder } from "../../../protocol/market/coin-detail";
import type { Address } from "../../../protocol/solana/address";

export type Role = Holder["role"];

/** In raw tokens. */
export interface Holding {
  address: Address;
  balance: number;
}

/** What a wallet has paid for a coin and received for it, in raw quote units with the venue's fees. */
export interface Turnover {
  bought: number;
  sold: number;
}

interface Wallet extends Holding, Turnover {
  /** The slot of its first purchase. */
  firstSlot: number;
  lastSlot: number;
  /** The balance was read from the chain in this slot, so it holds every trade up to then. */
  readAt: number;
}

const SNIPER_SLOTS = 3;
export const TOP_COUNT = 10;

function newWallet(address: Address): Wallet {
  return { address, balance: 0, bought: 0, sold: 0, firstSlot: Infinity, lastSlot: 0, readAt: 0 };
}

/** Who holds a coin, as far as its trades and our readings of its accounts show. Curves and pools never trade. */
export class Holders {
  count = 0;
  /** Raw tokens. */
  readonly held = { dev: 0, bundle: 0, sniper: 0 };
  private readonly wallets = new Map<Address, Wallet>();

  constructor(
    private creator: Address,
    private readonly launchSlot: number,
  ) {}

  get size(): number {
    return this.wallets.size;
  }

  /**
   * A wallet that sells more than it bought was usually sent tokens. But while trades are missing, its purchase may be
   * among them, so its balance stays negative until `settle`.
   */
  trade(trader: Address, change: number, slot: number, tradesMissing: boolean, amount = 0): void {
    const wallet = this.walletOf(trader);
    if (change > 0) wallet.bought += amount;
    else wallet.sold += amount;
    const balance = slot <= wallet.readAt ? wallet.balance : wallet.balance + change;
    if (slot > wallet.lastSlot) wallet.lastSlot = slot;
    this.set(wallet, tradesMissing ? balance : Math.max(0, balance), change > 0 ? slot : Infinity);
  }

  /** Takes a balance from the chain, which also shows transfers, unless a later trade has been seen. */
  correct({ address, balance }: Holding, slot: number): void {
    const wallet = this.walletOf(address);
    if (wallet.lastSlot > slot || wallet.readAt > slot) return;
    wallet.readAt = slot;
    this.set(wallet, balance, Infinity);
  }

  setCreator(creator: Address): void {
    const both = [this.creator, creator].flatMap((address) => this.wallets.get(address) ?? []);
    for (const wallet of both) this.total(wallet, -1);
    this.creator = creator;
    for (const wallet of both) this.total(wallet, 1);
  }

  settle(): void {
    for (const wallet of this.wallets.values()) if (wallet.balance < 0) this.set(wallet, 0, Infinity);
  }

  roleOf(address: Address, firstSlot = this.wallets.get(address)?.firstSlot ?? Infinity): Role {
    if (address === this.creator) return "dev";
    if (firstSlot === this.launchSlot) return "bundle";
    return firstSlot <= this.launchSlot + SNIPER_SLOTS ? "sniper" : null;
  }

  /** The largest first. One pass, because a coin can have a hundred thousand holders. */
  largest(most: number, role?: Role): Holding[] {
    const top: Holding[] = [];
    let least = 0;
    for (const wallet of this.wallets.values()) {
      if (wallet.balance <= least || (role && this.roleOf(wallet.address, wallet.firstSlot) !== role)) continue;
      top.splice(top.findLastIndex(({ balance }) => balance >= wallet.balance) + 1, 0, wallet);
      if (top.length > most) top.pop();
      least = top[most - 1]?.balance ?? 0;
    }
    return top;
  }

  tradesOf(address: Address): Holding & Turnover {
    return this.wallets.get(address) ?? newWallet(address);
  }

  /** The bundlers and snipers, those who have sold out too. The largest buyers first. */
  earlyBuyers(most: number): Holding[] {
    const early: Wallet[] = [];
    for (const wallet of this.wallets.values())
      if (wallet.firstSlot <= this.launchSlot + SNIPER_SLOTS && wallet.address !== this.creator) early.push(wallet);
    return early.sort((a, b) => b.bought - a.bought).slice(0, most);
  }

  private walletOf(address: Address): Wallet {
    let wallet = this.wallets.get(address);
    if (!wallet) this.wallets.set(address, (wallet = newWallet(address)));
    return wallet;
  }

  private set(wallet: Wallet, balance: number, boughtAt: number): void {
    this.total(wallet, -1);
    wallet.balance = balance;
    if (boughtAt < wallet.firstSlot) wallet.firstSlot = boughtAt;
    this.total(wallet, 1);
  }

  private total({ address, balance, firstSlot }: Wallet, sign: 1 | -1): void {
    if (balance <= 0) return;
    this.count += sign;
    const role = this.roleOf(address, firstSlot);
    if (role) this.held[role] += sign * balance;
  }
}
