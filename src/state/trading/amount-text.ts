import { toSol } from "../../../protocol/solana/money";
import { compact, fixed, MINUS, UNKNOWN } from "../../ui/display/format";

/** Takes lamports, as a bigint or as the text that the server sends. */
export function sol(amount: bigint | string | null, decimals = 4): string {
  if (amount === null) return UNKNOWN;
  return `${BigInt(amount) < 0n ? MINUS : ""}${fixed(toSol(BigInt(amount)), decimals)}`;
}

export function signedSol(amount: bigint | string | null): string {
  return amount === null ? UNKNOWN : `${BigInt(amount) < 0n ? "" : "+"}${sol(amount)}`;
}

export function tokens(amount: number): string {
  if (amount >= 10_000) return compact(amount, 2);
  return amount.toLocaleString("en-US", amount < 1 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 2 });
}
