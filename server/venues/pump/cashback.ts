import { type AccountMeta, TransactionInstruction } from "@solana/web3.js";
import type { Address } from "../../../protocol/solana/address";
import { SYSTEM_PROGRAM, TOKEN_PROGRAM, WRAPPED_SOL } from "../../../protocol/solana/programs";
import { keyOf } from "../../chain/encoding/addresses";
import type { Rent } from "../../chain/rent";
import type { Rpc } from "../../chain/rpc";
import { readTokenAccount } from "../../chain/tokens";
import { eventAccounts, readonly, writable } from "../instructions";
import { PUMPSWAP_PROGRAM } from "../pumpswap/accounts";
import { closeHolding, openHolding, wrappedSolOf } from "../token-instructions";
import { accumulatorOf, PUMP_PROGRAM } from "./accounts";

const CLAIM_CASHBACK = Buffer.from("253a237ebe35e4c5", "hex");
const wrappedSol = { address: WRAPPED_SOL, program: TOKEN_PROGRAM };

function claim(program: Address, wallet: Address, tokenAccounts: AccountMeta[] = []): TransactionInstruction {
  const keys = [
    ...[wallet, accumulatorOf(program, wallet)].map(writable),
    ...tokenAccounts,
    readonly(SYSTEM_PROGRAM),
    ...eventAccounts(program),
  ];
  return new TransactionInstruction({ programId: keyOf(program), keys, data: CLAIM_CASHBACK });
}

/**
 * What it takes to claim the cashback that a wallet has earned, if any. On the curve it gathers as SOL in the wallet's
 * volume account, and in a pool as wrapped SOL that the volume account owns.
 */
export async function cashbackClaims(rpc: Rpc, rent: Rent, wallet: Address): Promise<TransactionInstruction[]> {
  const poolVault = wrappedSolOf(accumulatorOf(PUMPSWAP_PROGRAM, wallet));
  const [onCurve, inPool] = (await rpc.accounts([accumulatorOf(PUMP_PROGRAM, wallet), poolVault])).value;
  const claims: TransactionInstruction[] = [];
  if (onCurve?.owner === PUMP_PROGRAM && onCurve.lamports > (await rent.of(onCurve.data.length))) {
    claims.push(claim(PUMP_PROGRAM, wallet));
  }
  if (readTokenAccount(inPool)?.amount) {
    const tokenAccounts = [
      ...[WRAPPED_SOL, TOKEN_PROGRAM].map(readonly),
      ...[poolVault, wrappedSolOf(wallet)].map(writable),
    ];
    claims.push(
      openHolding(wallet, wrappedSol),
      claim(PUMPSWAP_PROGRAM, wallet, tokenAccounts),
      closeHolding(wallet, wrappedSol),
    );
  }
  return claims;
}
