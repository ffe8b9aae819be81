import { toSol } from "../../../protocol/solana/money";
import { fixed, MINUS, UNKNOWN } from "../../ui/display/format";

export { tokens } from "../../../protocol/text/figures";

/** Takes lamports, as a bigint or as the text that the server sends. */
export function sol(amount: bigint | string | null, decimals = 4): string {
  if (amount === null) return UNKNOWN;
  return `${BigInt(amount) < 0n ? MINUS : ""}${fixed(toSol(BigInt(amount)), decimals)}`;
}

export function signedSol(amount: bigint | string | null): string {
  return amount === null ? UNKNOWN : `${BigInt(amount) < 0n ? "" : "+"}${sol(amount)}`;
}
