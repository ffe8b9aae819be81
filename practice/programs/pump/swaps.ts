import type { BondingCurve } from "@pump-fun/pump-sdk";
import type { Address } from "../../../protocol/solana/address";
import { TOKEN_PROGRAM, WRAPPED_SOL } from "../../../protocol/solana/programs";
import type { AccountSource } from "../../chain/accounts";
import { associatedAccount, derive } from "../../chain/addresses";
import { type Instruction, readonly, writable } from "../../chain/message";
import { programOf } from "../new-coin";
import { moneyOf } from "../usdc";
import { curveOf, quoteMintOf } from "./curve-account";
import { accumulatorOf, curveV2Of } from "./curve-trades";
import { BUYBACK_RECIPIENTS, FEE_RECIPIENT, MAYHEM_FEE_RECIPIENT } from "./genesis";
import { poolAccumulatorOf, poolV2Of } from "./pool-program";
import { POOL_GLOBAL, pump, pumpSwap } from "./sdk";

interface Swap {
  mint: Address;
  user: Address;
  isBuy: boolean;
  /** Of the coin in a sale, and of its quote asset in a buy. */
  amount: bigint;
}

const [BUYBACK] = BUYBACK_RECIPIENTS;
const PARTIAL_FILL = Buffer.of(1);
const trackVolume = [true];

export const authorityOf = (mint: Address): Address => derive(pump.id, Buffer.from("pool-authority"), mint);
export const poolOf = (mint: Address, quoteMint: Address): Address =>
  derive(pumpSwap.id, Buffer.from("pool"), Buffer.alloc(2), authorityOf(mint), mint, quoteMint);
const feeRecipientOf = (curve: BondingCurve): Address => (curve.isMayhemMode ? MAYHEM_FEE_RECIPIENT : FEE_RECIPIENT);

function onCurve(accounts: AccountSource, curve: BondingCurve, { mint, user, isBuy, amount }: Swap): Instruction {
  const tokenProgram = programOf(accounts, mint);
  const quoteMint = quoteMintOf(curve);
  const holding = associatedAccount(user, mint, tokenProgram);
  const feeRecipient = feeRecipientOf(curve);
  const amounts = { spendableSolIn: amount, spendableQuoteIn: amount, minTokensOut: 0n, amount, minSolOutput: 0n };
  const args = { ...amounts, trackVolume };
  if (quoteMint === WRAPPED_SOL) {
    const given = { mint, user, tokenProgram, associatedUser: holding, feeRecipient };
    const cashback = curve.isCashbackCoin && !isBuy ? [writable(accumulatorOf(user))] : [];
    const remaining = [...cashback, readonly(curveV2Of(mint)), writable(BUYBACK)];
    return pump.instruction(accounts, isBuy ? "buyExactSolIn" : "sell", args, given, remaining);
  }
  return pump.instruction(accounts, isBuy ? "buyExactQuoteInV2" : "sellV2", args, {
    user,
    feeRecipient,
    quoteMint,
    baseMint: mint,
    baseTokenProgram: tokenProgram,
    quoteTokenProgram: TOKEN_PROGRAM,
    buybackFeeRecipient: BUYBACK,
    associatedBaseUser: holding,
    associatedQuoteUser: moneyOf(user, quoteMint),
  });
}

function inPool(accounts: AccountSource, curve: BondingCurve, { mint, user, isBuy, amount }: Swap): Instruction {
  const tokenProgram = programOf(accounts, mint);
  const quoteMint = quoteMintOf(curve);
  const pool = poolOf(mint, quoteMint);
  const given = {
    pool,
    user,
    quoteMint,
    globalConfig: POOL_GLOBAL,
    baseMint: mint,
    userBaseTokenAccount: associatedAccount(user, mint, tokenProgram),
    userQuoteTokenAccount: moneyOf(user, quoteMint),
    poolBaseTokenAccount: associatedAccount(pool, mint, tokenProgram),
    poolQuoteTokenAccount: moneyOf(pool, quoteMint),
    protocolFeeRecipient: feeRecipientOf(curve),
    baseTokenProgram: tokenProgram,
    quoteTokenProgram: TOKEN_PROGRAM,
  };
  const accumulator = poolAccumulatorOf(user);
  const cashback = curve.isCashbackCoin ? [moneyOf(accumulator, quoteMint), ...(isBuy ? [] : [accumulator])] : [];
  const last = [readonly(poolV2Of(mint)), readonly(BUYBACK), writable(moneyOf(BUYBACK, quoteMint))];
  const amounts = { spendableQuoteIn: amount, minBaseAmountOut: 0n, baseAmountIn: amount, minQuoteAmountOut: 0n };
  const name = isBuy ? "buyExactQuoteIn" : "sell";
  return pumpSwap.instruction(accounts, name, { ...amounts, trackVolume }, given, [...cashback.map(writable), ...last]);
}

/** The one instruction that trades a pump coin where it is now, at any price. */
export function pumpSwapInstruction(accounts: AccountSource, swap: Swap): Instruction {
  const curve = pump.read<BondingCurve>(accounts, curveOf(swap.mint));
  if (curve.virtualTokenReserves.isZero()) return inPool(accounts, curve, swap);
  const trade = onCurve(accounts, curve, swap);
  return swap.isBuy ? { ...trade, data: Buffer.concat([trade.data, PARTIAL_FILL]) } : trade;
}
