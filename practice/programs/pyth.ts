import type { Address } from "../../protocol/solana/address";
import { type Account, rentExempt } from "../chain/accounts";

export const SOL_PRICE_ACCOUNT: Address = "7UVimffxr9ow1uXYxsr4LHAcV58mLzhmwaeKvJ1pjLiE";
const RECEIVER_PROGRAM = "rec5EKMGg6MxZYaMdyBfgwp4d5rB9T1VQH5pJv5LtFJ";
const EXPONENT = -8;

/** Pyth's `PriceUpdateV2` for SOL/USD, fully verified. */
export function solPriceAccount(usd: number, timeMs: number): Account {
  const data = Buffer.alloc(134);
  data.write("22f123639d7ef4cd", 0, "hex");
  data.writeUInt8(1, 40);
  data.write("ef0d8b6fda2ceba41da15d4095d1da392a0d2f8ed0c6c7bc0f4cfac8c280b56d", 41, "hex");
  data.writeBigInt64LE(BigInt(Math.round(usd * 10 ** -EXPONENT)), 73);
  data.writeInt32LE(EXPONENT, 89);
  data.writeBigInt64LE(BigInt(Math.floor(timeMs / 1_000)), 93);
  return rentExempt(RECEIVER_PROGRAM, data);
}
