import { createRequire } from "node:module";
import type * as PumpSdk from "@pump-fun/pump-sdk";
import type * as PumpSwapSdk from "@pump-fun/pump-swap-sdk";
import type { Connection } from "@solana/web3.js";
import { AnchorProgram } from "../anchor";

// The pump SDK's ES module build cannot be imported.
const require = createRequire(import.meta.url);
export const pumpSdk = require("@pump-fun/pump-sdk") as typeof PumpSdk;
export const poolSdk = require("@pump-fun/pump-swap-sdk") as typeof PumpSwapSdk;

export const pump = new AnchorProgram(pumpSdk.getPumpProgram(null as unknown as Connection));
export const pumpSwap = new AnchorProgram(poolSdk.OFFLINE_PUMP_AMM_PROGRAM);

export const GLOBAL = pumpSdk.GLOBAL_PDA.toBase58();
export const CURVE_FEE_CONFIG = pumpSdk.PUMP_FEE_CONFIG_PDA.toBase58();
export const POOL_GLOBAL = poolSdk.GLOBAL_CONFIG_PDA.toBase58();
export const POOL_FEE_CONFIG = poolSdk.PUMP_AMM_FEE_CONFIG_PDA.toBase58();
/** The address from which pump's mayhem program holds and trades its coins. */
export const MAYHEM_AGENT = pumpSdk.getSolVaultPda().toBase58();
export const VOLUME_ACCUMULATOR_BYTES = 137;
