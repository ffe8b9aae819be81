import {
  createAssociatedTokenAccountIdempotentInstruction,
  createCloseAccountInstruction,
  createSyncNativeInstruction,
} from "@solana/spl-token";
import { SystemProgram, type TransactionInstruction } from "@solana/web3.js";
import type { Address } from "../../protocol/address";
import type { Side } from "../../protocol/order";
import { TOKEN_PROGRAM, WRAPPED_SOL } from "../../protocol/programs";
import { associatedAccount, keyOf } from "../chain/addresses";
import { BLANK } from "../chain/template";
import { type Mint, TOKEN_2022_ACCOUNT_BYTES, TOKEN_ACCOUNT_BYTES } from "../chain/tokens";

type Token = Pick<Mint, "address" | "program">;

const wrappedSol: Token = { address: WRAPPED_SOL, program: TOKEN_PROGRAM };

export const holdingOf = (owner: Address, { address, program }: Token): Address =>
  associatedAccount(owner, address, program);
export const wrappedSolOf = (owner: Address): Address => holdingOf(owner, wrappedSol);
export const holdingBytes = ({ program }: Token): number =>
  program === TOKEN_PROGRAM ? TOKEN_ACCOUNT_BYTES : TOKEN_2022_ACCOUNT_BYTES;

/** Every buy carries this, because an emptied account may have been closed a moment ago. */
export function openHolding(wallet: Address, token: Token): TransactionInstruction {
  const [owner, holding] = [keyOf(wallet), keyOf(holdingOf(wallet, token))];
  return createAssociatedTokenAccountIdempotentInstruction(
    owner,
    holding,
    owner,
    keyOf(token.address),
    keyOf(token.program),
  );
}

export function closeHolding(wallet: Address, token: Token): TransactionInstruction {
  const owner = keyOf(wallet);
  return createCloseAccountInstruction(keyOf(holdingOf(wallet, token)), owner, owner, [], keyOf(token.program));
}

/** For a pool that trades tokens only: wraps the SOL of a buy, and unwraps whatever the swap leaves. */
export function aroundPoolSwap(
  side: Side,
  wallet: Address,
  mint: Token,
  swap: TransactionInstruction,
): TransactionInstruction[] {
  const wrapped = keyOf(wrappedSolOf(wallet));
  const beforeBuy = [
    SystemProgram.transfer({ fromPubkey: keyOf(wallet), toPubkey: wrapped, lamports: BLANK.amountIn }),
    createSyncNativeInstruction(wrapped),
    openHolding(wallet, mint),
  ];
  return [
    openHolding(wallet, wrappedSol),
    ...(side === "buy" ? beforeBuy : []),
    swap,
    closeHolding(wallet, wrappedSol),
  ];
}
