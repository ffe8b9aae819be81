import { divideUp, larger, smaller, WHOLE_BPS } from "../../protocol/solana/money";
import type { Side } from "../../protocol/trading/order";
import type { Mint } from "../chain/tokens";
import { fromWords, toWords } from "./pool-state";
import type { Quote } from "./venue";

const TRANSFER_FEE_EXTENSION = 1;
const SCHEDULE_AT = { older: 72, newer: 90 };

type Extended = Pick<Mint, "extensions">;

export const hasTransferFee = ({ extensions }: Mint): boolean => extensions.has(TRANSFER_FEE_EXTENSION);

/** While the issuer is changing the fee, the higher of the two is assumed. */
function afterTransfer({ extensions }: Extended, amount: bigint): bigint {
  const config = extensions.get(TRANSFER_FEE_EXTENSION);
  if (!config) return amount;
  const feeAt = (at: number): bigint =>
    smaller(divideUp(amount * BigInt(config.readUInt16LE(at + 16)), WHOLE_BPS), config.readBigUInt64LE(at + 8));
  return amount - larger(feeAt(SCHEDULE_AT.older), feeAt(SCHEDULE_AT.newer));
}

/** A Token-2022 mint may keep a share of every transfer, to the pool as well as from it. */
export function withTransferFee(
  mint: Extended,
  side: Side,
  amountIn: bigint,
  quote: (amountIn: bigint) => Quote,
): Quote {
  if (side === "sell") return quote(afterTransfer(mint, amountIn));
  const quoted = quote(amountIn);
  return { ...quoted, amountOut: afterTransfer(mint, quoted.amountOut) };
}

/** The last part of a pool's `state`. It is empty if the mint has no fee. */
export const transferFeeState = ({ extensions }: Extended): bigint[] =>
  toWords(extensions.get(TRANSFER_FEE_EXTENSION) ?? Buffer.alloc(0));

export const restoreTransferFee = (state: readonly bigint[]): Extended => ({
  extensions: new Map(state.length > 0 ? [[TRANSFER_FEE_EXTENSION, fromWords(state)]] : []),
});
