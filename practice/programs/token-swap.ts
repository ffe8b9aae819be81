import type { Address } from "../../protocol/solana/address";
import { TOKEN_PROGRAM, WRAPPED_SOL } from "../../protocol/solana/programs";
import type { AccountSource } from "../chain/accounts";
import { associatedAccount } from "../chain/addresses";
import type { Call } from "../chain/call";
import type { Instruction } from "../chain/message";
import type { PracticeLaunchpad } from "./launchpad";
import { programOf } from "./new-coin";
import { ensureTokenAccount, transferTokens, withWrappedSol } from "./token";
import { readTokenAccount } from "./token-layouts";

export interface TokenSwap {
  mint: Address;
  tokenProgram: Address;
  trader: Address;
  isBuy: boolean;
  amount: bigint;
  /** The trader's token accounts. */
  input: Address;
  output: Address;
}

/** Buying and selling on venues that trade in tokens only, so that SOL must be wrapped. */
export function tradesThrough(
  build: (accounts: AccountSource, swap: TokenSwap) => Instruction,
): Pick<PracticeLaunchpad, "buy" | "sell"> {
  const trade = (isBuy: boolean): PracticeLaunchpad["buy"] => {
    return (accounts, mint, trader, amount) => {
      const tokenProgram = programOf(accounts, mint);
      const holding = associatedAccount(trader, mint, tokenProgram);
      const wrapped = associatedAccount(trader, WRAPPED_SOL, TOKEN_PROGRAM);
      const [input, output] = isBuy ? [wrapped, holding] : [holding, wrapped];
      const swap = build(accounts, { mint, tokenProgram, trader, isBuy, amount, input, output });
      const setUp = isBuy ? [ensureTokenAccount(trader, trader, mint, tokenProgram)] : [];
      return withWrappedSol(trader, isBuy ? amount : 0n, [...setUp, swap]);
    };
  };
  return { buy: trade(true), sell: trade(false) };
}

/** Moves tokens out of an account, through whichever token program it belongs to. */
export function pay(call: Call, from: Address, to: Address, authority: Address, amount: bigint): void {
  if (amount > 0n) call.invoke(transferTokens(programOf(call, from), from, to, authority, amount));
}

export const holdsSol = (call: Call, account: Address): boolean =>
  readTokenAccount(call.get(account))?.mint === WRAPPED_SOL;
