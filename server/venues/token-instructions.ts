import {
  createAssociatedTokenAccountIdempotentInstruction,
  createCloseAccountInstruction,
  createSyncNativeInstruction,
} from "@solana/spl-token";
import { SystemProgram, type TransactionInstruction } from "@solana/web3.js";
import type { Address } from "../../protocol/solana/address";
import { TOKEN_PROGRAM, WRAPPED_SOL } from "../../protocol/solana/programs";
import type { Side } from "../../protocol/trading/order";
import { associatedAccount, keyOf } from "../chain/encoding/addresses";
import { BLANK } from "../chain/encoding/template";
import { type Mint, TOKEN_2022_ACCOUNT_BYTES, TOKEN_ACCOUNT_BYTES } from "../chain/tokens";
import { hasTransferFee } from "./transfer-fee";
import type { SwapPlan } from "./venue";

type Token = Pick<Mint, "address" | "program">;

const WITHHELD_FEE_BYTES = 12;
const wrappedSol: Token = { address: WRAPPED_SOL, program: TOKEN_PROGRAM };

export const holdingOf = (owner: Address, { address, program }: Token): Address =>
  associatedAccount(owner, address, program);
export const wrappedSolOf = (owner: Address): Address => holdingOf(owner, wrappedSol);

export function holdingBytes(mint: Mint): number {
  if (mint.program === TOKEN_PROGRAM) return TOKEN_ACCOUNT_BYTES;
  return TOKEN_2022_ACCOUNT_BYTES + (hasTransferFee(mint) ? WITHHELD_FEE_BYTES : 0);
}

/** Every buy carries this, because an emptied account may have been closed a moment ago. */
export function openHolding(wallet: Address, token: Token): TransactionInstruction {
  const owner = keyOf(wallet);
  const holding = keyOf(holdingOf(wallet, token));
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
function aroundPoolSwap(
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

/** `opens` are the sizes of any accounts that the venue may open for itself at a buyer's cost. */
export function planPoolSwap(
  side: Side,
  wallet: Address,
  mint: Mint,
  swap: TransactionInstruction,
  computeUnits: number,
  opens: number[] = [],
): SwapPlan {
  const mayOpen = [TOKEN_ACCOUNT_BYTES, ...(side === "buy" ? [holdingBytes(mint), ...opens] : [])];
  return { instructions: aroundPoolSwap(side, wallet, mint, swap), computeUnits, mayOpen };
}
