import { createRequire } from "node:module";
import type * as PumpSdk from "@pump-fun/pump-sdk";
import type * as PumpSwapSdk from "@pump-fun/pump-swap-sdk";
import type { AccountInfo } from "@solana/web3.js";
import { Refusal } from "../../../protocol/base/errors";
import { keyOf } from "../../chain/encoding/addresses";
import type { ChainAccount } from "../../chain/rpc";

// The SDKs are loaded on first use, to keep them off the start-up path, and as CommonJS, because pump's ES module fails
// to import.
const require = createRequire(import.meta.url);
export const pumpSdk = (): typeof PumpSdk => require("@pump-fun/pump-sdk") as typeof PumpSdk;
export const pumpSwapSdk = (): typeof PumpSwapSdk => require("@pump-fun/pump-swap-sdk") as typeof PumpSwapSdk;

export function forSdk(account: ChainAccount | null | undefined): AccountInfo<Buffer> {
  if (!account) throw new Refusal("chain.unavailable", "The Solana node does not have the venue's settings account.");
  return { data: account.data, owner: keyOf(account.owner), lamports: Number(account.lamports), executable: false };
}
