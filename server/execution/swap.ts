import type { Lamports } from "../../protocol/solana/money";
import type { Side } from "../../protocol/trading/order";
import type { Template } from "../chain/encoding/template";
import type { TradingWallet } from "../wallets/wallets";
import type { Landing } from "./landing";
import type { OrderDraft } from "./order-draft";

/** A swap's transaction, with its amounts still blank. */
export interface ArmedSwap {
  template: Template;
  computeUnits: number;
  /** The rent that the wallet may have to pay for new accounts. */
  deposits: Lamports;
  /** The rent minimum of the wallet's own account. */
  walletMinimum: Lamports;
}

/** Every figure of an order. A preview shows these, and the transaction carries them. */
export interface SwapTerms extends Landing {
  side: Side;
  amountIn: bigint;
  expectedOut: bigint;
  minOut: bigint;
  venueFee: bigint;
  /** The part of a buy that its curve has no room for. */
  unspent?: bigint;
  /** The tokens that a sale leaves out, because its pool has too little SOL to pay for them. */
  unsold?: bigint;
  platformFee: Lamports;
  cashback: Lamports;
}

/** A private member can be neither written in an object literal nor copied by a spread. */
declare class PassedChecks {
  private readonly passedChecks: true;
}

/** Only `OrderChecks.approve` makes one. The linter refuses a cast to this type anywhere else. */
export interface CheckedSwap extends PassedChecks {
  readonly draft: OrderDraft;
  readonly wallet: TradingWallet;
  readonly swap: Readonly<ArmedSwap>;
  readonly terms: Readonly<SwapTerms>;
}
