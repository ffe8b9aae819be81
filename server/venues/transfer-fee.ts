import { divideUp, larger, smaller, WHOLE_BPS } from "../../protocol/solana/money";
import type { Side } from "../../protocol/trading/order";
import type { Mint } from "../chain/tokens";
import type { Quote } from "./venue";

const TRANSFER_FEE_EXTENSION = 1;
const SCHEDULE_AT = { older: 72, newer: 90 };

export const hasTransferFee = ({ extensions }: Mint): boolean => extensions.has(TRANSFER_FEE_EXTENSION);

/** While the issuer is changing the fee, the higher of the two is assumed. */
function afterTransfer({ extensions }: Mint, amount: bigint): bigint {
  const config = extensions.get(TRANSFER_FEE_EXTENSION);
  if (!config) return amount;
  const feeAt = (at: number): bigint =>
    smaller(divideUp(amount * BigInt(config.readUInt16LE(at + 16)), WHOLE_BPS), config.readBigUInt64LE(at + 8));
  return amount - larger(feeAt(SCHEDULE_AT.older), feeAt(SCHEDULE_AT.newer));
}

/** A Token-2022 mint may keep a share of every transfer, to the pool as well as from it. */
export function withTransferFee(mint: Mint, side: Side, amountIn: bigint, quote: (amountIn: bigint) => Quote): Quote {
  if (side === "sell") return quote(afterTransfer(mint, amountIn));
  const quoted = quote(amountIn);
  return { ...quoted, amountOut: afterTransfer(mint, quoted.amountOut) };
}
