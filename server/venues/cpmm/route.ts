import type { Address } from "../../../protocol/solana/address";
import { divideUp } from "../../../protocol/solana/money";
import { TOKEN_PROGRAM, WRAPPED_SOL } from "../../../protocol/solana/programs";
import type { Side } from "../../../protocol/trading/order";
import type { Accounts } from "../../chain/subscriptions/account-watcher";
import { type Mint, readTokenAccount } from "../../chain/tokens";
import { type Found, sharedSettings } from "../find-accounts";
import { inThenOut, readonly, signer, swapInstruction, writable } from "../instructions";
import { feeInQuote, MILLION, millionthsToBps, swapOut, type Swapped } from "../maths";
import { holdingOf, planPoolSwap, wrappedSolOf } from "../token-instructions";
import { restoreTransferFee, transferFeeState, withTransferFee } from "../transfer-fee";
import type { Pool, Quoter, SwapPlan, Venue } from "../venue";
import { CPMM_AUTHORITY, CPMM_PROGRAM, type PoolAccount, type Rates, readPool, readRates } from "./accounts";
import { findMigrationPool } from "./migration-pool";

const COMPUTE_UNITS = { buy: 140_000, sell: 110_000 };
const SWAP_BASE_INPUT = "8fbe5adac41e33de";

export function swapInCpmm(
  amountIn: bigint,
  [reserveIn, reserveOut]: [bigint, bigint],
  rates: Rates,
  creatorFeeOnInput: boolean,
): Swapped {
  const feeOn = (amount: bigint, rate: bigint): bigint => divideUp(amount * rate, MILLION);
  const feeIn = feeOn(amountIn, rates.trade) + (creatorFeeOnInput ? feeOn(amountIn, rates.creator) : 0n);
  const gross = swapOut(amountIn - feeIn, reserveIn, reserveOut);
  const feeOut = creatorFeeOnInput ? 0n : feeOn(gross, rates.creator);
  return { amountIn, amountOut: gross - feeOut, feeIn, feeOut };
}

function plan(pool: Found<PoolAccount>, mint: Mint, side: Side, wallet: Address): SwapPlan {
  const keys = [
    signer(wallet),
    ...[CPMM_AUTHORITY, pool.config].map(readonly),
    writable(pool.address),
    ...inThenOut(side, wrappedSolOf(wallet), holdingOf(wallet, mint)).map(writable),
    ...inThenOut(side, pool.sol.vault, pool.coin.vault).map(writable),
    ...inThenOut(side, TOKEN_PROGRAM, mint.program).map(readonly),
    ...inThenOut(side, WRAPPED_SOL, mint.address).map(readonly),
    writable(pool.observation),
  ];
  return planPoolSwap(side, wallet, mint, swapInstruction(CPMM_PROGRAM, SWAP_BASE_INPUT, keys), COMPUTE_UNITS[side]);
}

export function restoreCpmm(state: readonly bigint[]): Quoter {
  const [sol = 0n, tokens = 0n, trade = 0n, creator = 0n, feeOnSolIn, feeOnTokensIn, ...rest] = state;
  const mint = restoreTransferFee(rest);
  return {
    price: Number(sol) / Number(tokens),
    feeBps: () => millionthsToBps(trade + creator),
    quote: (side, amountIn) =>
      withTransferFee(mint, side, amountIn, (amount) => {
        const [feeOnInput] = inThenOut(side, feeOnSolIn, feeOnTokensIn);
        const swapped = swapInCpmm(amount, inThenOut(side, sol, tokens), { trade, creator }, feeOnInput === 1n);
        return { amountOut: swapped.amountOut, feeLamports: feeInQuote(side, swapped) };
      }),
  };
}

export const cpmmRoute: Venue["route"] = ({ rpc, watcher }) => {
  const loadRates = sharedSettings(watcher, readRates);
  return {
    async locate(mint, { named, graduation }) {
      const found = graduation && (await findMigrationPool(rpc, mint.address, named, graduation.pool));
      if (!found) return null;
      const { address } = found;
      const settings = await loadRates(found.config);
      const read = ([poolAccount, coinVault, solVault]: Accounts): Pool | null => {
        const pool = readPool(poolAccount, mint.address);
        if (!pool) return null;
        const tokens = (readTokenAccount(coinVault)?.amount ?? 0n) - pool.coin.owed;
        const sol = (readTokenAccount(solVault)?.amount ?? 0n) - pool.sol.owed;
        if (tokens <= 0n || sol <= 0n) return null;
        const rates = (): Rates => (pool.hasCreatorFee ? settings.current : { ...settings.current, creator: 0n });
        const feeSides = [pool.sol, pool.coin].map(({ creatorFeeOnInput }) => BigInt(creatorFeeOnInput));
        const state = (): bigint[] => [
          sol,
          tokens,
          rates().trade,
          rates().creator,
          ...feeSides,
          ...transferFeeState(mint),
        ];
        return {
          venue: "cpmm",
          address,
          creator: graduation.creator,
          price: Number(sol) / Number(tokens),
          liquidity: Number(sol),
          progress: null,
          feeBps: () => millionthsToBps(rates().trade + rates().creator),
          layout: () => address,
          quote: (side, amountIn) => restoreCpmm(state()).quote(side, amountIn),
          state,
          plan: (side, wallet) => Promise.resolve(plan(found, mint, side, wallet)),
        };
      };
      return { launchpad: null, accounts: [address, found.coin.vault, found.sol.vault], inStep: [0, 1, 2], read };
    },
  };
};
