import type { Address } from "../../../protocol/solana/address";
import { WRAPPED_SOL } from "../../../protocol/solana/programs";
import { derive } from "../../chain/encoding/addresses";
import { ByteReader, hasDiscriminator } from "../../chain/encoding/bytes";
import type { ChainAccount } from "../../chain/rpc";
import { PUMP_PROGRAM } from "../pump/accounts";
import type { CoinTerms } from "../pump/fees";

export const PUMPSWAP_PROGRAM = "pAMMBay6oceH9fJKBRHGP5D4bD4sWpmSwMn52FMfXEA";
export const NEWEST_POOL_BYTES = 300;

export interface PoolAccount extends CoinTerms {
  baseVault: Address;
  quoteVault: Address;
  /** Signed. The pool prices on its vault's balance plus this. */
  virtualQuote: bigint;
  /** A pool from before the last upgrade must be lengthened before it will trade. */
  outdated: boolean;
}

/** The pool that a pump coin graduates to. Anyone can open others, at any price. */
export function canonicalPoolOf(mint: Address, quoteMint = WRAPPED_SOL): Address {
  const authority = derive(PUMP_PROGRAM, Buffer.from("pool-authority"), mint);
  return derive(PUMPSWAP_PROGRAM, Buffer.from("pool"), Buffer.alloc(2), authority, mint, quoteMint);
}

export function readPool(account: ChainAccount | null | undefined): PoolAccount | null {
  if (account?.owner !== PUMPSWAP_PROGRAM || !hasDiscriminator(account.data, "f19a6d0411b16dbc")) return null;
  const reader = new ByteReader(Buffer.concat([account.data], NEWEST_POOL_BYTES), 75);
  return {
    quoteMint: reader.address(),
    baseVault: reader.skip(32).address(),
    quoteVault: reader.address(),
    creator: reader.skip(8).address(),
    mayhem: reader.flag(),
    cashback: reader.flag(),
    virtualQuote: reader.i128(),
    creatorFeeBps: reader.u64(),
    outdated: account.data.length < NEWEST_POOL_BYTES,
  };
}
