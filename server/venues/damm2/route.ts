import type { PoolState } from "@meteora-ag/cp-amm-sdk";
import type BN from "bn.js";
import type { Address } from "../../../protocol/solana/address";
import { TOKEN_PROGRAM, WRAPPED_SOL } from "../../../protocol/solana/programs";
import type { Side } from "../../../protocol/trading/order";
import { hasDiscriminator } from "../../chain/encoding/bytes";
import type { ChainAccount } from "../../chain/rpc";
import type { Accounts } from "../../chain/subscriptions/account-watcher";
import type { Mint } from "../../chain/tokens";
import { ChainTime, CLOCK_SYSVAR, restoreClock } from "../dbc/chain-time";
import { loadDamm } from "../dbc/sdk";
import { INSTRUCTIONS_SYSVAR, NOTHING, numeratorToBps, RATE_LIMITER, SWAP2, SWAP_MODE, toQuote } from "../dbc/terms";
import { eventAccounts, inThenOut, readonly, signer, swapInstruction, writable } from "../instructions";
import { fromBn, priceOfRoot, toBn } from "../maths";
import { fromWords, toWords } from "../pool-state";
import { holdingOf, planPoolSwap, wrappedSolOf } from "../token-instructions";
import type { Pool, Quote, SwapPlan, Venue } from "../venue";

export const DAMM2_PROGRAM = "cpamdpZCGKUy5JxQXB4dcpGPiikHawvSWAd6mEn1sGG";
export const DAMM2_AUTHORITY = "HLnpSz9h2S4hiLQ43rnSD9XkcUThA7B8hQMKmDaiTLcC";
const COMPUTE_UNITS = { buy: 130_000, sell: 100_000 };
const FEE_MODE_AT = 8;

/** A graduated coin is always its pool's token A, and SOL its token B. */
function readPool(account: ChainAccount | null | undefined, mint: Address): PoolState | null {
  if (account?.owner !== DAMM2_PROGRAM || !hasDiscriminator(account.data, "f19a6d0411b16dbc")) return null;
  const pool = loadDamm().decode("pool", account.data) as PoolState;
  return pool.tokenAMint.toBase58() === mint && pool.tokenBMint.toBase58() === WRAPPED_SOL ? pool : null;
}

function quote(pool: PoolState, point: BN, side: Side, amountIn: bigint): Quote {
  if (amountIn <= 0n || pool.liquidity.isZero()) return NOTHING;
  const { sdk } = loadDamm();
  const direction = side === "buy" ? sdk.TradeDirection.BtoA : sdk.TradeDirection.AtoB;
  // eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment -- the SDK decodes its own enum as a number
  const mode = sdk.getFeeMode(pool.collectFeeMode, direction, false);
  // The same as an exact swap, except that it does not throw for an amount beyond the pool's range.
  const result = sdk.getSwapResultFromPartialInput(pool, toBn(amountIn), mode, direction, point);
  const fees = [result.claimingFee, result.compoundingFee, result.protocolFee];
  return toQuote(side, result.includedFeeInputAmount, result.outputAmount, fees, mode.feesOnInput);
}

function feeBps(pool: PoolState, point: BN, amountIn: bigint): number {
  const { getTotalTradingFeeFromIncludedFeeAmount: numeratorOf, getMaxFeeNumerator, TradeDirection } = loadDamm().sdk;
  const { poolFees, activationPoint, sqrtPrice } = pool;
  const most = getMaxFeeNumerator(pool.feeVersion);
  return numeratorToBps(
    numeratorOf(
      poolFees,
      point,
      activationPoint,
      toBn(amountIn),
      TradeDirection.BtoA,
      most,
      poolFees.initSqrtPrice,
      sqrtPrice,
    ),
  );
}

function plan(address: Address, pool: PoolState, mint: Mint, side: Side, wallet: Address): SwapPlan {
  const noReferral = DAMM2_PROGRAM;
  const keys = [
    readonly(DAMM2_AUTHORITY),
    ...[address, ...inThenOut(side, wrappedSolOf(wallet), holdingOf(wallet, mint))].map(writable),
    ...[pool.tokenAVault, pool.tokenBVault].map((vault) => writable(vault.toBase58())),
    ...[mint.address, WRAPPED_SOL].map(readonly),
    signer(wallet),
    ...[mint.program, TOKEN_PROGRAM, noReferral].map(readonly),
    ...eventAccounts(DAMM2_PROGRAM),
    ...(pool.poolFees.baseFee.baseFeeInfo.data[FEE_MODE_AT] === RATE_LIMITER ? [INSTRUCTIONS_SYSVAR] : []),
  ];
  const swap = swapInstruction(DAMM2_PROGRAM, SWAP2, keys, Buffer.of(SWAP_MODE.exactIn));
  return planPoolSwap(side, wallet, mint, swap, COMPUTE_UNITS[side]);
}

export const damm2Route: Venue["route"] = ({ rpc, clock }) => {
  const time = new ChainTime(clock);
  return {
    async locate(mint, { graduation }) {
      if (!graduation) return null;
      const [found, sysvar] = (await rpc.accounts([graduation.pool, CLOCK_SYSVAR])).value;
      time.noteSysvar(sysvar);
      // Only DBC can open a pool under the migration configs, so no stranger's pool can be at this address.
      if (!readPool(found, mint.address)) return null;
      const { pool: address, creator } = graduation;
      const read = ([account]: Accounts, slot: number): Pool | null => {
        const pool = readPool(account, mint.address);
        if (!account || !pool) return null;
        const point = time.scheduleClock(slot, pool.activationType, pool.activationPoint);
        return {
          venue: "damm2",
          address,
          creator,
          price: priceOfRoot(fromBn(pool.sqrtPrice)),
          // Older pools do not keep this total.
          liquidity: Number(fromBn(pool.tokenBAmount)) || undefined,
          progress: null,
          feeBps: (amountIn = 1n) => feeBps(pool, point(), amountIn),
          layout: () => address,
          quote: (side, amountIn) => quote(pool, point(), side, amountIn),
          plan: (side, wallet) => Promise.resolve(plan(address, pool, mint, side, wallet)),
          state: () => [...point.state(), ...toWords(account.data)],
        };
      };
      return { launchpad: null, accounts: [address], read };
    },
  };
};

export const restoreDamm2: Venue["restore"] = (state, ageMs) => {
  const pool = loadDamm().decode("pool", fromWords(state.slice(2))) as PoolState;
  const point = restoreClock(state, pool.activationPoint, ageMs);
  return {
    price: priceOfRoot(fromBn(pool.sqrtPrice)),
    feeBps: (amountIn = 1n) => feeBps(pool, point(), amountIn),
    quote: (side, amountIn) => quote(pool, point(), side, amountIn),
  };
};
