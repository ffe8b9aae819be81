import type { BondingCurve, Global } from "@pump-fun/pump-sdk";
import type { Address } from "../../../protocol/address";
import { TOKEN_PROGRAM, WRAPPED_SOL } from "../../../protocol/programs";
import type { AccountSource } from "../../chain/accounts";
import { associatedAccount, derive, keyOf } from "../../chain/addresses";
import { type Instruction, readonly, writable } from "../../chain/message";
import { fromBn, toBn } from "../anchor";
import type { CoinState, PracticeLaunchpad } from "../launchpad";
import { metadataOf, programOf } from "../new-coin";
import { ensureTokenAccount, withWrappedSol } from "../token";
import { tokenBalance } from "../token-layouts";
import { curveProgram } from "./curve-program";
import { accumulatorOf, curveV2Of } from "./curve-trades";
import { BUYBACK_RECIPIENTS, FEE_RECIPIENT, MIGRATOR, pumpGenesis } from "./genesis";
import { poolAccumulatorOf, poolProgram, poolV2Of, wrappedSolOf } from "./pool-program";
import { GLOBAL, POOL_GLOBAL, pump, pumpSwap } from "./sdk";

const [BUYBACK] = BUYBACK_RECIPIENTS;
const curveOf = (mint: Address): Address => derive(pump.id, Buffer.from("bonding-curve"), mint);
const authorityOf = (mint: Address): Address => derive(pump.id, Buffer.from("pool-authority"), mint);
const poolOf = (mint: Address): Address =>
  derive(pumpSwap.id, Buffer.from("pool"), Buffer.alloc(2), authorityOf(mint), mint, WRAPPED_SOL);

function state(accounts: AccountSource, mint: Address): CoinState {
  const curve = pump.read<BondingCurve>(accounts, curveOf(mint));
  if (curve.virtualTokenReserves.isZero()) {
    const tokens = tokenBalance(accounts, associatedAccount(poolOf(mint), mint, programOf(accounts, mint)));
    return {
      stage: "pool",
      price: Number(tokenBalance(accounts, wrappedSolOf(poolOf(mint)))) / Number(tokens),
      sold: 1,
    };
  }
  const forSale = fromBn(pump.read<Global>(accounts, GLOBAL).initialRealTokenReserves);
  return {
    stage: curve.complete ? "complete" : "curve",
    price: Number(fromBn(curve.virtualQuoteReserves)) / Number(fromBn(curve.virtualTokenReserves)),
    sold: 1 - Number(fromBn(curve.realTokenReserves)) / Number(forSale),
  };
}

function swap(accounts: AccountSource, mint: Address, user: Address, isBuy: boolean, amount: bigint): Instruction[] {
  const tokenProgram = programOf(accounts, mint);
  const holding = associatedAccount(user, mint, tokenProgram);
  const setUp = isBuy ? [ensureTokenAccount(user, user, mint, tokenProgram)] : [];
  const { isCashbackCoin, virtualTokenReserves } = pump.read<BondingCurve>(accounts, curveOf(mint));
  const trackVolume = [true];

  if (!virtualTokenReserves.isZero()) {
    const given = { mint, user, tokenProgram, associatedUser: holding, feeRecipient: FEE_RECIPIENT };
    const cashback = isCashbackCoin && !isBuy ? [writable(accumulatorOf(user))] : [];
    const remaining = [...cashback, readonly(curveV2Of(mint)), writable(BUYBACK)];
    const args = { spendableSolIn: amount, minTokensOut: 0n, trackVolume, amount, minSolOutput: 0n };
    return [...setUp, pump.instruction(accounts, isBuy ? "buyExactSolIn" : "sell", args, given, remaining)];
  }

  const pool = poolOf(mint);
  const given = {
    pool,
    user,
    globalConfig: POOL_GLOBAL,
    baseMint: mint,
    quoteMint: WRAPPED_SOL,
    userBaseTokenAccount: holding,
    userQuoteTokenAccount: wrappedSolOf(user),
    poolBaseTokenAccount: associatedAccount(pool, mint, tokenProgram),
    poolQuoteTokenAccount: wrappedSolOf(pool),
    protocolFeeRecipient: FEE_RECIPIENT,
    baseTokenProgram: tokenProgram,
    quoteTokenProgram: TOKEN_PROGRAM,
  };
  const accumulator = poolAccumulatorOf(user);
  const cashback = isCashbackCoin ? [wrappedSolOf(accumulator), ...(isBuy ? [] : [accumulator])].map(writable) : [];
  const remaining = [...cashback, readonly(poolV2Of(mint)), readonly(BUYBACK), writable(wrappedSolOf(BUYBACK))];
  const args = {
    spendableQuoteIn: amount,
    minBaseAmountOut: 0n,
    trackVolume,
    baseAmountIn: amount,
    minQuoteAmountOut: 0n,
  };
  const trade = pumpSwap.instruction(accounts, isBuy ? "buyExactQuoteIn" : "sell", args, given, remaining);
  return withWrappedSol(user, isBuy ? amount : 0n, [...setUp, trade]);
}

export const pumpLaunchpad: PracticeLaunchpad = {
  programs: [
    [pump.id, curveProgram],
    [pumpSwap.id, poolProgram],
  ],
  genesis: pumpGenesis,
  state,
  accountsOf: (mint) => [curveOf(mint), poolOf(mint), wrappedSolOf(poolOf(mint)), metadataOf(mint)],
  buy: (accounts, mint, trader, lamports) => swap(accounts, mint, trader, true, lamports),
  sell: (accounts, mint, trader, tokens) => swap(accounts, mint, trader, false, tokens),

  launch(accounts, { mint, creator, name, symbol, uri, token2022, cashback }) {
    const options = {
      isMayhemMode: false,
      isCashbackEnabled: [cashback],
      creatorFeeBps: [toBn(0n)],
      isHolderReward: [false],
    };
    const args = { name, symbol, uri, creator: keyOf(creator), ...options };
    const given = { mint, user: creator, mayhemTokenVault: MIGRATOR };
    return [pump.instruction(accounts, token2022 ? "createV2" : "create", args, given)];
  },

  migrate(accounts, mint, payer) {
    const tokenProgram = programOf(accounts, mint);
    const given = {
      mint,
      user: payer,
      withdrawAuthority: MIGRATOR,
      associatedBondingCurve: associatedAccount(curveOf(mint), mint, tokenProgram),
      poolAuthorityMintAccount: associatedAccount(authorityOf(mint), mint, tokenProgram),
      poolBaseTokenAccount: associatedAccount(poolOf(mint), mint, tokenProgram),
    };
    return [pump.instruction(accounts, "migrate", {}, given)];
  },
};
