import { type Lamports, lamports, sum } from "../../protocol/money";
import type { Side } from "../../protocol/order";
import { RecentMap } from "../../protocol/recent-map";
import type { Rent } from "../chain/rent";
import { Template } from "../chain/template";
import type { Pool } from "../venues/venue";
import type { Vault } from "../wallets/vault";
import type { TradingWallet } from "../wallets/wallets";

export interface ArmedSwap {
  template: Template;
  computeUnits: number;
  /** The rent that the wallet may have to put up. */
  deposits: Lamports;
  /** What a wallet must keep to go on existing. */
  walletMinimum: Lamports;
}

/** Builds swaps ahead of the key press, which is where the venues' SDKs spend their milliseconds. */
export class Armory {
  private readonly armed = new RecentMap<string, ArmedSwap>(30_000);

  constructor(
    private readonly vault: Vault,
    private readonly rent: Rent,
  ) {}

  /** Undefined if the swap was never armed, or the pool has since changed the accounts that it needs. */
  peek(wallet: TradingWallet, pool: Pool, side: Side): ArmedSwap | undefined {
    return this.armed.get(keyOf(wallet, pool, side));
  }

  async arm(wallet: TradingWallet, pool: Pool, side: Side): Promise<ArmedSwap> {
    const key = keyOf(wallet, pool, side);
    const known = this.armed.get(key);
    if (known) return known;
    const { instructions, computeUnits, mayOpen } = await pool.plan(side, wallet.address);
    const walletMinimum = await this.rent.of(0);
    const deposits = lamports(sum(await Promise.all(mayOpen.map((size) => this.rent.of(size)))));
    this.vault.prepare(wallet);
    const swap = { template: new Template(wallet.address, instructions), computeUnits, deposits, walletMinimum };
    this.armed.set(key, swap);
    return swap;
  }
}

function keyOf(wallet: TradingWallet, pool: Pool, side: Side): string {
  return `${wallet.address} ${side} ${pool.layout()}`;
}
