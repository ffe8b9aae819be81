import { type AddressLookupTableAccount, SystemProgram, type TransactionInstruction } from "@solana/web3.js";
import { LRUCache } from "lru-cache";
import type { Address } from "../../../protocol/solana/address";
import { lamports, sum } from "../../../protocol/solana/money";
import { JITO_TIP_ACCOUNTS } from "../../../protocol/solana/programs";
import type { Side } from "../../../protocol/trading/order";
import { growingTo } from "../../base/cache-limit";
import { keyOf } from "../../chain/encoding/addresses";
import { BLANK, Template } from "../../chain/encoding/template";
import type { Rent } from "../../chain/rent";
import type { Execution } from "../../execution/execution";
import type { PlatformFees } from "../../execution/platform-fees";
import type { ArmedSwap } from "../../execution/swap";
import type { Pool, SwapPlan } from "../../venues/venue";
import type { TradingWallet } from "../../wallets/wallets";

export interface SwapKind {
  wallet: TradingWallet;
  pool: Pool;
  side: Side;
  /** Whether it tips Jito. If not, and there is a fast sender, it has a tip for that instead, which may be 0. */
  tipped: boolean;
}

/** Jito puts nothing ahead of a transaction that names this account. */
const DONT_FRONT = "jitodontfront111111111111111111111111111111";

function payment(from: Address, to: Address, blank: bigint): TransactionInstruction {
  return SystemProgram.transfer({ fromPubkey: keyOf(from), toPubkey: keyOf(to), lamports: blank });
}

/** Transactions that tip the same account run one at a time, so tips are spread over all the accounts. */
function tipFrom(wallet: Address, pool: Address, accounts: readonly Address[]): TransactionInstruction {
  const account = accounts[(wallet.charCodeAt(8) + pool.charCodeAt(8)) % accounts.length];
  if (!account) throw new Error("There is no account to tip");
  return payment(wallet, account, BLANK.tip);
}

function jitoTipFrom(wallet: Address, pool: Address): TransactionInstruction {
  const tip = tipFrom(wallet, pool, JITO_TIP_ACCOUNTS);
  tip.keys.push({ pubkey: keyOf(DONT_FRONT), isSigner: false, isWritable: false });
  return tip;
}

/** Builds and caches swaps before the key press, because the venues' SDKs take milliseconds to build one. */
export class SwapTemplates {
  private readonly armed = new LRUCache<string, ArmedSwap>(growingTo(30_000));

  constructor(
    private readonly execution: Pick<Execution, "warmUp">,
    private readonly rent: Rent,
    private readonly platformFees: PlatformFees,
    private readonly senderTipAccounts?: readonly Address[],
  ) {}

  /** Undefined if the swap was never armed, or the pool has since changed the accounts that it needs. */
  peek(kind: SwapKind): ArmedSwap | undefined {
    return this.armed.get(this.cacheKey(kind));
  }

  async arm(kind: SwapKind): Promise<ArmedSwap> {
    const name = this.cacheKey(kind);
    const { treasury } = this.platformFees;
    const known = this.armed.get(name);
    if (known) return known;
    const swap = await this.assemble(kind, await kind.pool.plan(kind.side, kind.wallet.address), [], treasury);
    this.armed.set(name, swap);
    return swap;
  }

  /** Adds the tip and the platform fee to a plan, and compiles it. */
  async assemble(
    { wallet, pool, tipped }: SwapKind,
    { instructions, computeUnits, mayOpen }: SwapPlan,
    tables: AddressLookupTableAccount[],
    treasury = this.platformFees.treasury,
  ): Promise<ArmedSwap> {
    const walletMinimum = await this.rent.of(0);
    const deposits = lamports(sum(await Promise.all(mayOpen.map((size) => this.rent.of(size)))));
    this.execution.warmUp(wallet);
    // Payments come after the swap, so that a sale can make them out of its proceeds.
    const payments = [
      ...(treasury ? [payment(wallet.address, treasury, BLANK.platformFee)] : []),
      ...(tipped ? [jitoTipFrom(wallet.address, pool.address)] : []),
      ...(!tipped && this.senderTipAccounts ? [tipFrom(wallet.address, pool.address, this.senderTipAccounts)] : []),
    ];
    return {
      template: new Template(wallet.address, [...instructions, ...payments], tables),
      computeUnits,
      deposits,
      walletMinimum,
    };
  }

  private cacheKey({ wallet, pool, side, tipped }: SwapKind): string {
    return [wallet.address, side, tipped, this.platformFees.treasury, pool.layout()].join(" ");
  }
}
