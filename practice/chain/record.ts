import { toBase58 } from "@exodus/bytes/base58.js";
import type { Address } from "../../protocol/solana/address";
import { toDecimalText } from "../../protocol/solana/money";
import { decimalsOf, readTokenAccount } from "../programs/token-layouts";
import type { AccountSource } from "./accounts";
import { countLoaded, type Lookup } from "./lookup-tables";
import type { Instruction, Transaction } from "./message";
import type { Moment, Outcome, TransactionFault } from "./runtime";

interface CompiledInstruction {
  programIdIndex: number;
  accounts: number[];
  /** Base64, which is far quicker to write than the base58 of a reply. */
  data: string;
  stackHeight: number | null;
}

export interface TokenAmount {
  amount: string;
  decimals: number;
  uiAmount: number;
  uiAmountString: string;
}

interface TokenBalance {
  accountIndex: number;
  mint: Address;
  owner: Address;
  programId: Address;
  uiTokenAmount: TokenAmount;
}

/** A transaction in a block, shaped as `getTransaction` returns it. */
export interface TransactionRecord {
  slot: number;
  blockTime: number;
  version: 0 | "legacy";
  transaction: {
    signatures: [string, ...string[]];
    message: {
      header: { numRequiredSignatures: number; numReadonlySignedAccounts: number; numReadonlyUnsignedAccounts: number };
      /** Looked-up accounts too, which a reply lists apart. */
      accountKeys: Address[];
      addressTableLookups?: Lookup[];
      recentBlockhash: string;
      instructions: CompiledInstruction[];
    };
  };
  meta: {
    err: TransactionFault | null;
    fee: number;
    computeUnitsConsumed: number;
    preBalances: number[];
    postBalances: number[];
    preTokenBalances: TokenBalance[];
    postTokenBalances: TokenBalance[];
    innerInstructions: { index: number; instructions: CompiledInstruction[] }[];
    logMessages: string[];
  };
}

export function tokenAmount(amount: bigint, decimals: number): TokenAmount {
  const uiAmountString = toDecimalText(amount, decimals);
  return { amount: amount.toString(), decimals, uiAmount: Number(uiAmountString), uiAmountString };
}

function tokenBalances(keys: Address[], accounts: AccountSource): TokenBalance[] {
  return keys.flatMap((address, accountIndex) => {
    const token = readTokenAccount(accounts.get(address));
    if (!token) return [];
    const { mint, owner, program: programId, amount } = token;
    return { accountIndex, mint, owner, programId, uiTokenAmount: tokenAmount(amount, decimalsOf(accounts, mint)) };
  });
}

export function toRecord(sent: Transaction, outcome: Outcome, before: AccountSource, at: Moment): TransactionRecord {
  const accountKeys = sent.keys.map(({ address }) => address);
  const compile = ({ program, accounts, data }: Instruction, stackHeight: number | null): CompiledInstruction => ({
    programIdIndex: accountKeys.indexOf(program),
    accounts: accounts.map(({ address }) => accountKeys.indexOf(address)),
    data: data.toString("base64"),
    stackHeight,
  });
  const balances = (accounts: AccountSource): number[] =>
    accountKeys.map((address) => Number(accounts.get(address)?.lamports ?? 0n));
  const header = {
    numRequiredSignatures: sent.signatures.length,
    numReadonlySignedAccounts: sent.keys.filter((key) => key.signer && !key.writable).length,
    numReadonlyUnsignedAccounts:
      sent.keys.filter((key) => !key.signer && !key.writable).length - countLoaded(sent.lookups).readonly,
  };
  const instructions = sent.instructions.map((instruction) => compile(instruction, null));
  return {
    slot: at.slot,
    blockTime: at.unixTime,
    version: sent.version,
    transaction: {
      signatures: sent.signatures,
      message: {
        header,
        accountKeys,
        addressTableLookups: sent.lookups,
        recentBlockhash: sent.blockhash,
        instructions,
      },
    },
    meta: {
      err: outcome.fault,
      fee: Number(outcome.fee),
      computeUnitsConsumed: outcome.units,
      preBalances: balances(before),
      postBalances: balances(outcome.draft),
      preTokenBalances: tokenBalances(accountKeys, before),
      postTokenBalances: tokenBalances(accountKeys, outcome.draft),
      innerInstructions: [...new Set(outcome.inner.map(({ under }) => under))].map((index) => ({
        index,
        instructions: outcome.inner.filter(({ under }) => under === index).map((inner) => compile(inner, inner.depth)),
      })),
      logMessages: outcome.logs,
    },
  };
}

export function withBase58Data(instruction: CompiledInstruction): CompiledInstruction {
  return { ...instruction, data: toBase58(Buffer.from(instruction.data, "base64")) };
}
