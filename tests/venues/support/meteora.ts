import type { FeeConfig } from "@meteora-ag/dynamic-bonding-curve-sdk";
import type { Account } from "../../../practice/chain/accounts";
import { curveTerms } from "../../../practice/programs/meteora/curve-terms";
import { dbcSdk } from "../../../practice/programs/meteora/sdk";
import { pack } from "../../../practice/programs/raydium/layouts";

interface Kind {
  token2022: boolean;
  fee: Partial<FeeConfig>;
  rateLimited?: boolean;
}

const decaying = (baseFeeMode: 0 | 1): Partial<FeeConfig> => ({
  baseFeeParams: {
    baseFeeMode,
    feeSchedulerParam: { startingFeeBps: 9_000, endingFeeBps: 100, numberOfPeriod: 30, totalDuration: 60 },
  },
});

/** The ways in which a DBC config can charge its fee. */
export const METEORA_KINDS: Record<string, Kind> = {
  "SPL Token, a flat fee": { token2022: false, fee: {} },
  "Token-2022, a fee that decays exponentially": { token2022: true, fee: decaying(1) },
  "a linear decay and a volatility fee, taken in the coin": {
    token2022: true,
    fee: { ...decaying(0), dynamicFeeEnabled: true, collectFeeMode: 1 },
  },
  "a fee that rises with the size of the buy": { token2022: false, fee: {}, rateLimited: true },
};

export function configOf({ token2022, fee }: Kind) {
  const terms = curveTerms({ token2022, decayingFee: false });
  return dbcSdk().buildCurveWithMarketCap({ ...terms, fee: { ...terms.fee, ...fee } });
}

/** Older configs have it, but the SDK makes no new ones: 1%, and 2% more for each further 0.2 SOL, for a minute. */
export function withRateLimiter(config: Account): Account {
  const data = Buffer.from(config.data);
  pack(10_000_000n, 60n, 200_000_000n, 200, 0, 2).copy(data, 104);
  return { ...config, data };
}
