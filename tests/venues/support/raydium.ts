import { rentExempt } from "../../../practice/chain/accounts";
import { namedAddress } from "../../../practice/chain/addresses";
import * as lab from "../../../practice/programs/raydium/curve-accounts";
import { WRAPPED_SOL } from "../../../protocol/solana/programs";

/** A LaunchLab curve in any state. */
export function curveAccount(mint: string, changes: Partial<lab.Curve>) {
  const curve = {
    ...lab.STANDARD_CURVE,
    status: lab.STATUS.funding,
    baseDecimals: 6,
    quoteDecimals: 9,
    sold: 0n,
    raised: 0n,
    globalConfig: lab.GLOBAL_CONFIG,
    platform: lab.BONK_PLATFORM,
    baseMint: mint,
    quoteMint: WRAPPED_SOL,
    baseVault: lab.vaultOf(lab.curveOf(mint), mint),
    quoteVault: lab.vaultOf(lab.curveOf(mint), WRAPPED_SOL),
    creator: namedAddress("a creator"),
    tokenProgramFlags: 0,
  };
  return rentExempt(lab.LAUNCHLAB, lab.curveLayout.encode({ ...curve, ...changes }));
}
