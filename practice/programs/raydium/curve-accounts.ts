import type { Address } from "../../../protocol/solana/address";
import { WRAPPED_SOL } from "../../../protocol/solana/programs";
import { type Account, rentExempt } from "../../chain/accounts";
import { derive } from "../../chain/addresses";
import { CPMM_CONFIG } from "./cpmm";
import { AccountLayout } from "./layouts";

export const LAUNCHLAB = "LanMV9sAd7wArD4vJFi2qDdfnVhFxYSUg6eADduJ3uj";
export const AUTHORITY = "WLHv2UAZm6z4KyaaELi5pjdbJh6RESMva1Rnn8pJVVh";
export const GLOBAL_CONFIG = "6s1xP3hpbAfFoNtUNF8mfHsjr2Bd97JxFJRWLbL6aHuX";
export const BONK_PLATFORM = "FfYek5vEz23cMkWsdJwG2oa6EphsvXSHrGpdALN4g6W1";
export const RAY_PLATFORM = "4Bu96XjU84XjPDSpveTVf6LYGCkfW5FK7SNkREWcEfV4";
export const STATUS = { funding: 0, complete: 1, migrated: 2 };
export const ERROR = { notApproved: 6000, invalidInput: 6002, exceededSlippage: 6004, funding: 6005, migrated: 6006 };

/** The curve that bonk's coins have on mainnet. */
export const STANDARD_CURVE = {
  supply: 1_000_000_000_000_000n,
  forSale: 793_100_000_000_000n,
  target: 85_000_000_000n,
  virtualBase: 1_073_025_605_596_382n,
  virtualQuote: 30_000_852_951n,
  migratesToCpmm: 1,
};

export const globalLayout = new AccountLayout("GlobalConfig", 371, {
  feeRate: [27, "u64"],
  quoteMint: [83, "address"],
});

export const platformLayout = new AccountLayout("PlatformConfig", 944, {
  feeRate: [104, "u64"],
  cpmmConfig: [688, "address"],
  creatorRate: [720, "u64"],
});

export const curveLayout = new AccountLayout("PoolState", 429, {
  status: [17, "u8"],
  baseDecimals: [18, "u8"],
  quoteDecimals: [19, "u8"],
  migratesToCpmm: [20, "u8"],
  supply: [21, "u64"],
  forSale: [29, "u64"],
  virtualBase: [37, "u64"],
  virtualQuote: [45, "u64"],
  sold: [53, "u64"],
  raised: [61, "u64"],
  target: [69, "u64"],
  globalConfig: [141, "address"],
  platform: [173, "address"],
  baseMint: [205, "address"],
  quoteMint: [237, "address"],
  baseVault: [269, "address"],
  quoteVault: [301, "address"],
  creator: [333, "address"],
  tokenProgramFlags: [365, "u8"],
});
export type Curve = ReturnType<typeof curveLayout.read>;

export const curveOf = (mint: Address): Address => derive(LAUNCHLAB, Buffer.from("pool"), mint, WRAPPED_SOL);
export const vaultOf = (curve: Address, mint: Address): Address =>
  derive(LAUNCHLAB, Buffer.from("pool_vault"), curve, mint);
export const feeVaultOf = (earner: Address): Address => derive(LAUNCHLAB, earner, WRAPPED_SOL);

export function launchLabGenesis(platform: Address, feeRate: bigint): [Address, Account][] {
  return [
    [GLOBAL_CONFIG, rentExempt(LAUNCHLAB, globalLayout.encode({ feeRate: 2_500n, quoteMint: WRAPPED_SOL }))],
    [platform, rentExempt(LAUNCHLAB, platformLayout.encode({ feeRate, creatorRate: 500n, cpmmConfig: CPMM_CONFIG }))],
  ];
}
