import type { Address } from "../../../protocol/solana/address";
import { WRAPPED_SOL } from "../../../protocol/solana/programs";
import { derive, keyOf } from "../../chain/encoding/addresses";
import { addressAt, hasDiscriminator } from "../../chain/encoding/bytes";
import type { ChainAccount } from "../../chain/rpc";

export const CPMM_PROGRAM = "CPMMoo8L3F4NbTegBCKVNunggL7H1ZpdTHKxQB5qKP1C";
export const CPMM_AUTHORITY = "GpMZbSM2GgvTKHJirzeGfMFoaZ8UR2X7F4v8vHTvxFbL";
export const MINTS_AT = [168, 200] as const;
const FEE_ON_EITHER = 0;

export interface PoolSide {
  vault: Address;
  /** Fees that lie in the vault until they are collected, and are no part of the reserves. */
  owed: bigint;
  /** Whether the creator's fee is taken from what goes in, when this side goes in. */
  creatorFeeOnInput: boolean;
}

export interface PoolAccount {
  config: Address;
  opener: Address;
  observation: Address;
  hasCreatorFee: boolean;
  coin: PoolSide;
  sol: PoolSide;
}

export interface Rates {
  trade: bigint;
  creator: bigint;
}

/** A pool lists its mints in the order of their bytes. */
export function pairOf(mint: Address): [Address, Address] {
  return keyOf(mint).toBuffer().compare(keyOf(WRAPPED_SOL).toBuffer()) < 0 ? [mint, WRAPPED_SOL] : [WRAPPED_SOL, mint];
}

export const usualPoolOf = (config: Address, mint: Address): Address =>
  derive(CPMM_PROGRAM, Buffer.from("pool"), config, ...pairOf(mint));

/** Null unless the account is a pool of this coin and SOL. */
export function readPool(account: ChainAccount | null | undefined, mint: Address): PoolAccount | null {
  if (account?.owner !== CPMM_PROGRAM || !hasDiscriminator(account.data, "f7ede3f5d7c3de46")) return null;
  const { data } = account;
  const mints = MINTS_AT.map((offset) => addressAt(data, offset));
  if (!mints.includes(mint) || !mints.includes(WRAPPED_SOL)) return null;
  const feeOn = data.readUInt8(389);
  const sideOf = (index: number): PoolSide => {
    const feesAt = (offset: number): bigint => data.readBigUInt64LE(offset + 8 * index);
    const protocol = feesAt(341);
    const fund = feesAt(357);
    const creator = feesAt(397);
    return {
      vault: addressAt(data, 72 + 32 * index),
      owed: protocol + fund + creator,
      creatorFeeOnInput: feeOn === FEE_ON_EITHER || feeOn === index + 1,
    };
  };
  return {
    config: addressAt(data, 8),
    opener: addressAt(data, 40),
    observation: addressAt(data, 296),
    hasCreatorFee: data.readUInt8(390) === 1,
    coin: sideOf(mints.indexOf(mint)),
    sol: sideOf(mints.indexOf(WRAPPED_SOL)),
  };
}

export const readRates = (data: Buffer): Rates => ({
  trade: data.readBigUInt64LE(12),
  creator: data.readBigUInt64LE(108),
});
