import type { Address } from "../../../protocol/solana/address";
import { WRAPPED_SOL } from "../../../protocol/solana/programs";
import { derive } from "../../chain/encoding/addresses";
import { addressAt, ByteReader, hasDiscriminator } from "../../chain/encoding/bytes";
import type { ChainAccount } from "../../chain/rpc";

export const LAUNCHLAB_PROGRAM = "LanMV9sAd7wArD4vJFi2qDdfnVhFxYSUg6eADduJ3uj";
export const LAUNCHLAB_AUTHORITY = "WLHv2UAZm6z4KyaaELi5pjdbJh6RESMva1Rnn8pJVVh";
export const STATUS = { funding: 0, migrated: 2 };
/** The instruction, and the positions of its accounts. */
export const MIGRATE_TO_CPMM = {
  discriminator: "885cc8671cda908c",
  mint: 1,
  quoteMint: 2,
  pool: 5,
  tokenVault: 8,
  quoteVault: 9,
};

/** The real amounts count what has been sold and raised so far. */
export interface Reserves {
  tokensForSale: bigint;
  virtualTokens: bigint;
  virtualQuote: bigint;
  tokensSold: bigint;
  raised: bigint;
}

export interface Curve extends Reserves {
  status: number;
  migratesToCpmm: boolean;
  supply: bigint;
  target: bigint;
  /** Tokens that are set aside for the creator, and go to no pool. */
  vested: bigint;
  globalConfig: Address;
  platformConfig: Address;
  baseMint: Address;
  quoteMint: Address;
  baseVault: Address;
  quoteVault: Address;
  creator: Address;
}

export const curveOf = (mint: Address, quoteMint = WRAPPED_SOL): Address =>
  derive(LAUNCHLAB_PROGRAM, Buffer.from("pool"), mint, quoteMint);
/** Where a platform's or a creator's fees gather. */
export const feeVaultOf = (earner: Address): Address => derive(LAUNCHLAB_PROGRAM, earner, WRAPPED_SOL);

export const priceOf = ({ virtualQuote, raised, virtualTokens, tokensSold }: Reserves): number =>
  Number(virtualQuote + raised) / Number(virtualTokens - tokensSold);

export function readCurve(account: ChainAccount | null | undefined): Curve | null {
  if (account?.owner !== LAUNCHLAB_PROGRAM || !hasDiscriminator(account.data, "f7ede3f5d7c3de46")) return null;
  const reader = new ByteReader(account.data, 17);
  return {
    status: reader.u8(),
    migratesToCpmm: reader.skip(2).u8() === 1,
    supply: reader.u64(),
    tokensForSale: reader.u64(),
    virtualTokens: reader.u64(),
    virtualQuote: reader.u64(),
    tokensSold: reader.u64(),
    raised: reader.u64(),
    target: reader.u64(),
    vested: reader.skip(24).u64(),
    globalConfig: reader.skip(32).address(),
    platformConfig: reader.address(),
    baseMint: reader.address(),
    quoteMint: reader.address(),
    baseVault: reader.address(),
    quoteVault: reader.address(),
    creator: reader.address(),
  };
}

export function readGlobalConfig(data: Buffer): { constantProduct: boolean; feeRate: bigint } {
  return { constantProduct: data.readUInt8(16) === 0, feeRate: data.readBigUInt64LE(27) };
}

/** The fee rate is the platform's and the creator's together. `poolCreator`, if set, takes the creator's place in the pool. */
export function readPlatformConfig(data: Buffer): { feeRate: bigint; cpmmConfig: Address; poolCreator: Address } {
  return {
    feeRate: data.readBigUInt64LE(104) + data.readBigUInt64LE(720),
    cpmmConfig: addressAt(data, 688),
    poolCreator: addressAt(data, 800),
  };
}
