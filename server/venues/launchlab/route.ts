import { Refusal } from "../../../protocol/base/errors";
import type { Address } from "../../../protocol/solana/address";
import { divideUp } from "../../../protocol/solana/money";
import { SYSTEM_PROGRAM, TOKEN_PROGRAM, WRAPPED_SOL } from "../../../protocol/solana/programs";
import type { Side } from "../../../protocol/trading/order";
import type { Accounts } from "../../chain/subscriptions/account-watcher";
import { type Mint, TOKEN_ACCOUNT_BYTES } from "../../chain/tokens";
import { usualPoolOf } from "../cpmm/accounts";
import { readAmong, sharedSettings } from "../find-accounts";
import { eventAccounts, readonly, signer, swapInstruction, writable } from "../instructions";
import { platformLabel } from "../labels";
import { MILLION, millionthsToBps, swapOut } from "../maths";
import { MONEY } from "../quote-mints";
import { holdingOf, planPoolSwap, wrappedSolOf } from "../token-instructions";
import { restoreTransferFee, transferFeeState, withTransferFee } from "../transfer-fee";
import type { Pool, Quote, SwapPlan, Venue } from "../venue";
import {
  type Curve,
  curveOf,
  feeVaultOf,
  LAUNCHLAB_AUTHORITY,
  LAUNCHLAB_PROGRAM,
  priceOf,
  readCurve,
  readGlobalConfig,
  readPlatformConfig,
  type Reserves,
  STATUS,
} from "./accounts";

const COMPUTE_UNITS = { buy: 220_000, sell: 170_000 };
const EXACT_IN = { buy: "faea0d7bd59c13ec", sell: "9527de9bd37c981a" };
const NO_REFERRAL_FEE = Buffer.alloc(8);

export function quoteLaunchLab(curve: Reserves, feeRate: bigint, side: Side, amountIn: bigint): Quote {
  const tokens = curve.virtualTokens - curve.tokensSold;
  const sol = curve.virtualQuote + curve.raised;
  if (side === "sell") {
    const gross = swapOut(amountIn, tokens, sol);
    const feeLamports = divideUp(gross * feeRate, MILLION);
    return { amountOut: gross - feeLamports, feeLamports };
  }
  const feeLamports = divideUp(amountIn * feeRate, MILLION);
  const amountOut = swapOut(amountIn - feeLamports, sol, tokens);
  const left = curve.tokensForSale - curve.tokensSold;
  if (amountOut <= left) return { amountOut, feeLamports };
  const costOfTheRest = divideUp(sol * left, tokens - left);
  const spent = divideUp(costOfTheRest * MILLION, MILLION - feeRate);
  return { amountOut: left, feeLamports: spent - costOfTheRest, unspent: amountIn - spent };
}

function plan(curve: Curve, mint: Mint, side: Side, wallet: Address): SwapPlan {
  const holdings = [holdingOf(wallet, mint), wrappedSolOf(wallet)];
  const feeVaults = [curve.platformConfig, curve.creator].map(feeVaultOf);
  const keys = [
    signer(wallet),
    ...[LAUNCHLAB_AUTHORITY, curve.globalConfig, curve.platformConfig].map(readonly),
    ...[curveOf(mint.address), ...holdings, curve.baseVault, curve.quoteVault].map(writable),
    ...[mint.address, WRAPPED_SOL, mint.program, TOKEN_PROGRAM].map(readonly),
    ...eventAccounts(LAUNCHLAB_PROGRAM),
    readonly(SYSTEM_PROGRAM),
    ...feeVaults.map(writable),
  ];
  const swap = swapInstruction(LAUNCHLAB_PROGRAM, EXACT_IN[side], keys, NO_REFERRAL_FEE);
  return planPoolSwap(side, wallet, mint, swap, COMPUTE_UNITS[side], [TOKEN_ACCOUNT_BYTES, TOKEN_ACCOUNT_BYTES]);
}

export const launchLabRoute: Venue["route"] = ({ rpc, watcher, labels }) => {
  const loadGlobal = sharedSettings(watcher, readGlobalConfig);
  const loadPlatform = sharedSettings(watcher, readPlatformConfig);
  return {
    async locate(mint, { named }) {
      // A curve's address depends on its quote. One in an unusual token is found only if its launch has named it.
      const usual = MONEY.map((quoteMint) => curveOf(mint.address, quoteMint));
      const curves = await readAmong(rpc, [...new Set([...usual, ...named])], readCurve);
      const found = curves.find(({ baseMint }) => baseMint === mint.address);
      if (!found) return null;
      const { address, quoteMint } = found;
      const migrated = found.status === STATUS.migrated;
      if (migrated && quoteMint !== WRAPPED_SOL) {
        throw new Refusal("coin.unsupported", "This coin's pool is not quoted in SOL, so it cannot be traded here.");
      }
      if (migrated && !found.migratesToCpmm) {
        throw new Refusal("coin.unsupported", "This coin graduated to Raydium's AMM v4, so it cannot be traded here.");
      }
      const [global, platform] = await Promise.all([
        loadGlobal(found.globalConfig),
        loadPlatform(found.platformConfig),
      ]);
      if (!migrated && !global.current.constantProduct) {
        throw new Refusal("coin.unsupported", "This coin's curve is fixed or linear, so it cannot be traded here.");
      }
      const feeRate = (): bigint => global.current.feeRate + platform.current.feeRate;
      const read = ([account]: Accounts): Pool | null => {
        const curve = readCurve(account);
        if (curve?.status !== STATUS.funding) return null;
        return {
          venue: "launchlab",
          address,
          creator: curve.creator,
          price: priceOf(curve),
          liquidity: Number(curve.raised),
          progress: Math.min(1, Number(curve.raised) / Number(curve.target)),
          feeBps: () => millionthsToBps(feeRate()),
          layout: () => [address, curve.creator].join(),
          quote: (side, amountIn) =>
            withTransferFee(mint, side, amountIn, (amount) => quoteLaunchLab(curve, feeRate(), side, amount)),
          plan: (side, wallet) => Promise.resolve(plan(curve, mint, side, wallet)),
          state() {
            const { raised, tokensSold, virtualQuote, virtualTokens, tokensForSale } = curve;
            return [
              raised,
              tokensSold,
              virtualQuote,
              virtualTokens,
              tokensForSale,
              feeRate(),
              ...transferFeeState(mint),
            ];
          },
        };
      };
      const graduation = migrated
        ? { pool: usualPoolOf(platform.current.cpmmConfig, mint.address), creator: found.creator }
        : undefined;
      return {
        launchpad: platformLabel(labels, found.platformConfig),
        accounts: [address],
        quoteMint,
        graduation,
        read,
      };
    },
  };
};

export const restoreLaunchLab: Venue["restore"] = (state) => {
  const [
    raised = 0n,
    tokensSold = 0n,
    virtualQuote = 0n,
    virtualTokens = 0n,
    tokensForSale = 0n,
    feeRate = 0n,
    ...rest
  ] = state;
  const curve = { raised, tokensSold, virtualQuote, virtualTokens, tokensForSale };
  const mint = restoreTransferFee(rest);
  return {
    price: priceOf(curve),
    feeBps: () => millionthsToBps(feeRate),
    quote: (side, amountIn) =>
      withTransferFee(mint, side, amountIn, (amount) => quoteLaunchLab(curve, feeRate, side, amount)),
  };
};
