import type { Address } from "../../../protocol/solana/address";
import { METAPLEX_PROGRAM, NO_ADDRESS, TOKEN_2022_PROGRAM, WRAPPED_SOL } from "../../../protocol/solana/programs";
import { derive } from "../../chain/encoding/addresses";
import { ByteReader, hasDiscriminator } from "../../chain/encoding/bytes";
import type { ChainAccount } from "../../chain/rpc";
import type { Mint } from "../../chain/tokens";
import type { CoinTerms } from "./fees";

export const PUMP_PROGRAM = "6EF8rrecthR5Dkzon8Nwu78hRvfCKubJ14M5uBEwF6P";
export const FEE_PROGRAM = "pfeeUxB6jkeY1Hxd7CsFCAjcbHA9rWtchMGdZ6VojVZ";
const MAYHEM_PROGRAM = "MAyhSmzXzV1pTf7LsNkrNwkWKTo4ougAJ1PPg47MD4e";
/** pump's trading agent, which receives half of every mayhem coin's supply and trades it. */
export const MAYHEM_AGENT = "BwWK17cbHxwWBKZkUYvzxLcNQ1YVyaFezduWbtm2de6s";
export const VOLUME_ACCUMULATOR_BYTES = 137;
export const TOKENS_FOR_SALE = 793_100_000_000_000;
const NEWEST_CURVE_BYTES = 206;

export interface Curve extends CoinTerms {
  virtualTokens: bigint;
  virtualQuote: bigint;
  realTokens: bigint;
  realQuote: bigint;
  complete: boolean;
  /** The creator that the launch named. It never changes, and older curves lack it. */
  taxExemptCreator: Address;
}

export const curveOf = (mint: Address): Address => derive(PUMP_PROGRAM, Buffer.from("bonding-curve"), mint);
export const feeConfigOf = (program: Address): Address => derive(FEE_PROGRAM, Buffer.from("fee_config"), program);
export const accumulatorOf = (program: Address, wallet: Address): Address =>
  derive(program, Buffer.from("user_volume_accumulator"), wallet);

/** Of a coin's transactions, only its launch and the mayhem agent's trades name this account. */
export const launchMarkerOf = ({ address, program }: Mint): Address =>
  program === TOKEN_2022_PROGRAM
    ? derive(MAYHEM_PROGRAM, Buffer.from("mayhem-state"), address)
    : derive(METAPLEX_PROGRAM, Buffer.from("metadata"), METAPLEX_PROGRAM, address);

/**
 * pump's `creator` field is where the fee goes. Returns it if it is a person, and null if it is unset, the holders'
 * rewards or a fee-sharing config.
 */
export function asPerson(creator: Address, mint: Address): Address | null {
  const isFeeAccount =
    creator === NO_ADDRESS ||
    creator === derive(PUMP_PROGRAM, Buffer.from("holder-rewards"), mint) ||
    creator === derive(FEE_PROGRAM, Buffer.from("sharing-config"), mint);
  return isFeeAccount ? null : creator;
}

export const personOf = ({ taxExemptCreator, creator }: Curve, mint: Address): Address | null =>
  asPerson(taxExemptCreator, mint) ?? asPerson(creator, mint);

/** The program stores the zero address to mean SOL. */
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
    taxExemptCreator: reader.skip(51).address(),
  };
}
