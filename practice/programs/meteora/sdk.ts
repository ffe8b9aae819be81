import { createRequire } from "node:module";
import type * as DammSdk from "@meteora-ag/cp-amm-sdk";
import type * as DbcSdk from "@meteora-ag/dynamic-bonding-curve-sdk";
import type { Connection } from "@solana/web3.js";
import type BN from "bn.js";
import type { Address } from "../../../protocol/solana/address";
import { derive, keyOf } from "../../chain/addresses";
import type { Call, Program } from "../../chain/call";
import { AnchorProgram, fromBn, toBn } from "../anchor";

export const DBC = "dbcij3LWUppWqq96dh6gJWwBifmcGfLSB5D4DuSMaqN";
export const DAMM = "cpamdpZCGKUy5JxQXB4dcpGPiikHawvSWAd6mEn1sGG";
export const SWAP_MODE = { exactIn: 0, partialFill: 1 };

export interface SwapParameters {
  amount0: BN;
  amount1: BN;
  swapMode: number;
}

function once<Value>(make: () => Value): () => Value {
  let made: Value | undefined;
  return () => (made ??= make());
}

// Each SDK is loaded when its program first runs, so that the net starts without them.
const require = createRequire(import.meta.url);
const OFFLINE = {} as Connection;
export const dbcSdk = once(() => require("@meteora-ag/dynamic-bonding-curve-sdk") as typeof DbcSdk);
export const dammSdk = once(() => require("@meteora-ag/cp-amm-sdk") as typeof DammSdk);
export const dbc = once(() => new AnchorProgram(dbcSdk().createDbcProgram(OFFLINE).program));
export const damm = once(() => new AnchorProgram(new (dammSdk().CpAmm)(OFFLINE)._program));

export function serveLazily(program: () => AnchorProgram, handlers: Parameters<AnchorProgram["serve"]>[0]): Program {
  const served = once(() => program().serve(handlers));
  return (call) => served()(call);
}

/** Both programs derive a pool from its config and its two mints, the greater first. */
export function poolOf(program: Address, config: Address, ...mints: [Address, Address]): Address {
  mints.sort((a, b) => keyOf(b).toBuffer().compare(keyOf(a).toBuffer()));
  return derive(program, Buffer.from("pool"), config, ...mints);
}

export const vaultOf = (program: Address, pool: Address, mint: Address): Address =>
  derive(program, Buffer.from("token_vault"), mint, pool);

/** A fee schedule counts slots or seconds. */
export const pointOf = ({ run }: Call, activationType: number): BN =>
  toBn(BigInt(activationType === 0 ? run.slot : run.unixTime));

export const priceOf = (sqrtPrice: BN): number => Number(fromBn(sqrtPrice) ** 2n) / 2 ** 128;
