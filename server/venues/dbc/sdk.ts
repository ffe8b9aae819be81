import { createRequire } from "node:module";
import type * as DammSdk from "@meteora-ag/cp-amm-sdk";
import type * as DbcSdk from "@meteora-ag/dynamic-bonding-curve-sdk";
import type { Connection } from "@solana/web3.js";

interface Loaded<Sdk> {
  sdk: Sdk;
  decode(account: string, data: Buffer): unknown;
}

// The SDKs are loaded when the first Meteora coin is found, to keep them off the start-up path.
const require = createRequire(import.meta.url);
const OFFLINE = {} as Connection;
let dbc: Loaded<typeof DbcSdk> | undefined;
let damm: Loaded<typeof DammSdk> | undefined;

export function loadDbc(): Loaded<typeof DbcSdk> {
  if (dbc) return dbc;
  const sdk = require("@meteora-ag/dynamic-bonding-curve-sdk") as typeof DbcSdk;
  const { accounts } = sdk.createDbcProgram(OFFLINE).program.coder;
  return (dbc = { sdk, decode: (name, data) => accounts.decode<unknown>(name, data) });
}

export function loadDamm(): Loaded<typeof DammSdk> {
  if (damm) return damm;
  const sdk = require("@meteora-ag/cp-amm-sdk") as typeof DammSdk;
  const { accounts } = new sdk.CpAmm(OFFLINE)._program.coder;
  return (damm = { sdk, decode: (name, data) => accounts.decode<unknown>(name, data) });
}
