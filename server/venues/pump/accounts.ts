import type { Address } from "../../../protocol/address";
import { NO_ADDRESS, WRAPPED_SOL } from "../../../protocol/programs";
import { derive } from "../../chain/addresses";
import { ByteReader, hasDiscriminator } from "../../chain/bytes";
import type { ChainAccount } from "../../chain/rpc";
import type { CoinTerms } from "./fees";

export const PUMP_PROGRAM = "6EF8rrecthR5Dkzon8Nwu78hRvfCKubJ14M5uBEwF6P";
export const FEE_PROGRAM = "pfeeUxB6jkeY1Hxd7CsFCAjcbHA9rWtchMGdZ6VojVZ";
export const VOLUME_ACCUMULATOR_BYTES = 137;
const TOKENS_FOR_SALE = 793_100_000_000_000;
const NEWEST_CURVE_BYTES = 125;

export interface Curve extends CoinTerms {
  virtualTokens: bigint;
  virtualQuote: bigint;
  realTokens: bigint;
  realQuote: bigint;
  complete: boolean;
  quoteMint: Address;
}

export const curveOf = (mint: Address): Address => derive(PUMP_PROGRAM, Buffer.from("bonding-curve"), mint);
export const feeConfigOf = (program: Address): Address => derive(FEE_PROGRAM, Buffer.from("fee_config"), program);
export const accumulatorOf = (program: Address, wallet: Address): Address =>
  derive(program, Buffer.from("user_volume_accumulator"), wallet);

/** The program writes no mint where it means SOL. */
export const quoteMintOf = (stored: Address): Address => (stored === NO_ADDRESS ? WRAPPED_SOL : stored);
export const progressOf = (realTokens: bigint | number): number =>
  Math.max(0, 1 - Number(realTokens) / TOKENS_FOR_SALE);

export function readCurve(account: ChainAccount | null | undefined): Curve | null {
  if (account?.owner !== PUMP_PROGRAM || !hasDiscriminator(account.data, "17b7f83760d8ac60")) return null;
  // An older, shorter curve reads as zero in the fields that it lacks.
  const reader = new ByteReader(Buffer.concat([account.data], NEWEST_CURVE_BYTES), 8);
  return {
    virtualTokens: reader.u64(),
    virtualQuote: reader.u64(),
    realTokens: reader.u64(),
    realQuote: reader.u64(),
    complete: reader.skip(8).flag(),
    creator: reader.address(),
    mayhem: reader.flag(),
    cashback: reader.flag(),
    quoteMint: quoteMintOf(reader.address()),
    creatorFeeBps: reader.u64(),
  };
}
