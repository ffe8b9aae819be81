import type { BuildCurveWithMarketCapParams } from "@meteora-ag/dynamic-bonding-curve-sdk";
import type { Launch } from "../launchpad";
import { dbcSdk } from "./sdk";

export type CurveKind = Pick<Launch, "token2022" | "decayingFee">;

const FLAT_FEE = { startingFeeBps: 200, endingFeeBps: 200, numberOfPeriod: 0, totalDuration: 0 };
const DECAYING_FEE = { startingFeeBps: 5_000, endingFeeBps: 200, numberOfPeriod: 60, totalDuration: 60 };

/** A curve of much the same length as pump's. Market caps are in SOL. */
export function curveTerms({ token2022, decayingFee }: CurveKind): BuildCurveWithMarketCapParams {
  const sdk = dbcSdk();
  return {
    initialMarketCap: 28,
    migrationMarketCap: 410,
    activationType: sdk.ActivationType.Timestamp,
    token: {
      tokenType: token2022 ? sdk.TokenType.Token2022 : sdk.TokenType.SPLToken,
      tokenBaseDecimal: sdk.TokenDecimal.SIX,
      tokenQuoteDecimal: sdk.TokenDecimal.NINE,
      tokenAuthorityOption: sdk.TokenAuthorityOption.Immutable,
      totalTokenSupply: 1_000_000_000,
      leftover: 0,
    },
    fee: {
      baseFeeParams: {
        baseFeeMode: decayingFee ? sdk.BaseFeeMode.FeeSchedulerExponential : sdk.BaseFeeMode.FeeSchedulerLinear,
        feeSchedulerParam: decayingFee ? DECAYING_FEE : FLAT_FEE,
      },
      dynamicFeeEnabled: false,
      collectFeeMode: sdk.CollectFeeMode.QuoteToken,
      creatorTradingFeePercentage: 0,
      poolCreationFee: 0,
      enableFirstSwapWithMinFee: false,
    },
    migration: {
      migrationOption: sdk.MigrationOption.MET_DAMM_V2,
      migrationFeeOption: sdk.MigrationFeeOption.FixedBps100,
      migrationFee: { feePercentage: 0, creatorFeePercentage: 0 },
    },
    liquidityDistribution: {
      partnerPermanentLockedLiquidityPercentage: 100,
      partnerLiquidityPercentage: 0,
      creatorPermanentLockedLiquidityPercentage: 0,
      creatorLiquidityPercentage: 0,
    },
    lockedVesting: {
      totalLockedVestingAmount: 0,
      numberOfVestingPeriod: 0,
      cliffUnlockAmount: 0,
      totalVestingDuration: 0,
      cliffDurationFromMigrationTime: 0,
    },
  };
}
