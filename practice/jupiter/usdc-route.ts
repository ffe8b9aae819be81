import type { BondingCurve } from "@pump-fun/pump-sdk";
import type { Address } from "../../protocol/solana/address";
import { WRAPPED_SOL } from "../../protocol/solana/programs";
import type { AccountSource } from "../chain/accounts";
import type { Call } from "../chain/call";
import { type AccountMeta, readonly } from "../chain/message";
import { curveOf, quoteMintOf } from "../programs/pump/curve-account";
import { pump } from "../programs/pump/sdk";
import { pumpSwapInstruction } from "../programs/pump/swaps";
import { tokenBalance } from "../programs/token-layouts";
import { exchange, moneyOf, toUsdc, USDC } from "../programs/usdc";

export function isUsdcCoin(accounts: AccountSource, mint: Address): boolean {
  if (accounts.get(curveOf(mint))?.owner !== pump.id) return false;
  return quoteMintOf(pump.read<BondingCurve>(accounts, curveOf(mint))) === USDC;
}

/** What the two hops between SOL and a USDC coin touch. USDC itself comes first. */
export function usdcRouteAccounts(
  accounts: AccountSource,
  mint: Address,
  user: Address,
  isBuy: boolean,
): AccountMeta[] {
  const hops = [exchange(user, USDC, 0n), pumpSwapInstruction(accounts, { mint, user, isBuy, amount: 0n })];
  const touched = hops.flatMap((hop) => [readonly(hop.program), ...hop.accounts]);
  return [readonly(USDC), readonly(curveOf(mint)), ...touched.map((meta) => ({ ...meta, signer: false }))];
}

/** Goes through the user's own USDC account, and leaves in it only what was there before. */
export function routeThroughUsdc(call: Call, mint: Address, user: Address, isBuy: boolean, amount: bigint): void {
  const before = tokenBalance(call, moneyOf(user, USDC));
  if (isBuy) call.invoke(exchange(user, WRAPPED_SOL, amount));
  call.invoke(pumpSwapInstruction(call, { mint, user, isBuy, amount: isBuy ? toUsdc(amount) : amount }));
  const left = tokenBalance(call, moneyOf(user, USDC)) - before;
  if (left > 0n) call.invoke(exchange(user, USDC, left));
}
