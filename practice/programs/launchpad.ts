import type { Address } from "../../protocol/solana/address";
import type { Account, AccountSource } from "../chain/accounts";
import type { Program } from "../chain/call";
import type { Instruction } from "../chain/message";
import type { TokenLabel } from "./token-layouts";

export const PUMP_KINDS = ["holderRewards", "feeSharing", "mayhem", "usdc"] as const;
export type PumpKind = (typeof PUMP_KINDS)[number];

export interface Launch extends TokenLabel {
  mint: Address;
  creator: Address;
  /** On pump, another wallet may sign the launch for the creator. */
  signer?: Address;
  kind?: PumpKind;
  /** A launchpad that has only one kind of mint ignores this. */
  token2022: boolean;
  cashback: boolean;
  /** The fee starts very high, to deter snipers, on a launchpad that can do so. */
  decayingFee: boolean;
}

export interface CoinState {
  /** "complete" is the gap between a full curve and its pool. */
  stage: "curve" | "complete" | "pool";
  /** Lamports per raw token. */
  price: number;
  /** How much of the curve has been sold, from 0 to 1. */
  sold: number;
}

/** A curve, the pool that follows it, and how the net's made-up traders use them. */
export interface PracticeLaunchpad {
  programs: [Address, Program][];
  /** Set where the launchpad itself creates every coin. */
  creator?: Address;
  genesis(): [Address, Account][];
  state(accounts: AccountSource, mint: Address): CoinState;
  /** The accounts that belong to one coin, other than token accounts of its mint. */
  accountsOf(mint: Address): Address[];
  /** What trading a coin opens for its payee and for these wallets. The programs open them again if they are needed. */
  feeAccountsOf?(accounts: AccountSource, coin: Pick<Launch, "mint" | "kind">, wallets: Address[]): Address[];
  launch(accounts: AccountSource, launch: Launch): Instruction[];
  buy(accounts: AccountSource, mint: Address, trader: Address, lamports: bigint): Instruction[];
  sell(accounts: AccountSource, mint: Address, trader: Address, tokens: bigint): Instruction[];
  migrate(accounts: AccountSource, mint: Address, payer: Address): Instruction[];
}
