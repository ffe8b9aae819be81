import type { BondingCurve, FeeConfig, Global } from "@pump-fun/pump-sdk";
import { PublicKey } from "@solana/web3.js";
import type { Address } from "../../../protocol/address";
import { smaller } from "../../../protocol/money";
import { derive } from "../../chain/addresses";
import { type AnchorCall, fromBn, toBn } from "../anchor";
import { transferSol } from "../system";
import { transferTokens } from "../token";
import { tokenBalance } from "../token-layouts";
import { ensureVolumeAccumulator, feeOn, isAmong, netOfFees } from "./fees";
import { pump, pumpSdk } from "./sdk";

const UNITS = 62_000;

interface Trade extends AnchorCall {
  isBuy: boolean;
  global: Global;
  feeConfig: FeeConfig;
  curve: BondingCurve;
  protocolRate: bigint;
  creatorRate: bigint;
  buybackRecipient: Address;
  /** A cashback coin returns the creator's fee to the trader's accumulator. */
  creatorFeeGoesTo: Address;
}

export const curveV2Of = (mint: Address): Address => derive(pump.id, Buffer.from("bonding-curve-v2"), mint);
export const accumulatorOf = (user: Address): Address => derive(pump.id, Buffer.from("user_volume_accumulator"), user);

function begin(anchorCall: AnchorCall, isBuy: boolean): Trade {
  const { call, at, remaining } = anchorCall;
  call.run.consume(UNITS);
  const global = pump.read<Global>(call, at("global"));
  const feeConfig = pump.read<FeeConfig>(call, at("feeConfig"));
  const curve = pump.read<BondingCurve>(call, at("bondingCurve"));
  if (curve.complete) throw pump.error("bondingCurveComplete");

  const recipients = curve.isMayhemMode
    ? [global.reservedFeeRecipient, ...global.reservedFeeRecipients]
    : [global.feeRecipient, ...global.feeRecipients];
  if (!isAmong(at("feeRecipient"), recipients)) throw pump.error("notAuthorized");
  const namesAccumulator = curve.isCashbackCoin && !isBuy;
  if (namesAccumulator && remaining[0] !== accumulatorOf(at("user"))) throw pump.error("invalidCashbackAccumulator");
  const [curveV2, buybackRecipient] = remaining.slice(namesAccumulator ? 1 : 0);
  if (curveV2 !== curveV2Of(at("mint"))) throw pump.error("invalidBondingCurveV2");
  if (!isAmong(buybackRecipient, global.buybackFeeRecipients)) throw pump.error("buybackFeeRecipientNotAuthorized");

  const rates = pumpSdk.computeFeesBps({ global, feeConfig, mintSupply: curve.tokenTotalSupply, ...curve });
  return {
    ...anchorCall,
    isBuy,
    global,
    feeConfig,
    curve,
    buybackRecipient,
    protocolRate: fromBn(rates.protocolFeeBps),
    creatorRate: curve.creator.equals(PublicKey.default) ? 0n : fromBn(rates.creatorFeeBps),
    creatorFeeGoesTo: curve.isCashbackCoin ? accumulatorOf(at("user")) : at("creatorVault"),
  };
}

/** Moves `sol` into or out of the curve against `tokens`, pays the fees and tells the world. */
function settle(trade: Trade, ixName: string, tokens: bigint, sol: bigint): void {
  const { call, at, isBuy, curve, global, protocolRate, creatorRate } = trade;
  const [user, curveAddress] = [at("user"), at("bondingCurve")];
  const [fee, creatorFee] = [feeOn(sol, protocolRate), feeOn(sol, creatorRate)];
  const buybackFee = (fee * fromBn(global.buybackBasisPoints)) / 10_000n;
  const [vault, holding] = [at("associatedBondingCurve"), at("associatedUser")];

  if (isBuy) {
    ensureVolumeAccumulator(pump, trade);
    call.invoke(transferTokens(at("tokenProgram"), vault, holding, curveAddress, tokens));
    call.invoke(transferSol(user, curveAddress, sol));
  } else {
    call.invoke(transferTokens(at("tokenProgram"), holding, vault, user, tokens));
    call.moveLamports(curveAddress, user, sol);
  }
  if (creatorFee > 0n) call.topUp(user, trade.creatorFeeGoesTo, 0);
  call.moveLamports(user, trade.creatorFeeGoesTo, creatorFee);
  call.moveLamports(user, at("feeRecipient"), fee - buybackFee);
  call.moveLamports(user, trade.buybackRecipient, buybackFee);

  const [solIn, tokensIn] = isBuy ? [sol, -tokens] : [-sol, tokens];
  const reserves = {
    virtualTokenReserves: fromBn(curve.virtualTokenReserves) + tokensIn,
    realTokenReserves: fromBn(curve.realTokenReserves) + tokensIn,
    virtualQuoteReserves: fromBn(curve.virtualQuoteReserves) + solIn,
    realQuoteReserves: fromBn(curve.realQuoteReserves) + solIn,
  };
  const complete = reserves.realTokenReserves === 0n;
  const next = { ...curve, ...reserves, complete };
  call.setData(curveAddress, pump.encodeAccount("bondingCurve", next, pumpSdk.BONDING_CURVE_NEW_SIZE));

  const common = { mint: at("mint"), user, timestamp: BigInt(call.run.unixTime) };
  pump.emit(call, "tradeEvent", {
    ...common,
    ...reserves,
    isBuy,
    ixName,
    solAmount: sol,
    quoteAmount: sol,
    tokenAmount: tokens,
    virtualSolReserves: reserves.virtualQuoteReserves,
    realSolReserves: reserves.realQuoteReserves,
    feeRecipient: at("feeRecipient"),
    feeBasisPoints: protocolRate,
    fee,
    buybackFeeBasisPoints: global.buybackBasisPoints,
    buybackFee,
    creator: curve.creator,
    mayhemMode: curve.isMayhemMode,
    ...(curve.isCashbackCoin
      ? { cashbackFeeBasisPoints: creatorRate, cashback: creatorFee }
      : { creatorFeeBasisPoints: creatorRate, creatorFee }),
  });
  if (complete) pump.emit(call, "completeEvent", { ...common, bondingCurve: curveAddress });
}

function costBeforeFees({ virtualQuoteReserves, virtualTokenReserves }: BondingCurve, tokens: bigint): bigint {
  return (tokens * fromBn(virtualQuoteReserves)) / (fromBn(virtualTokenReserves) - tokens) + 1n;
}

export function buy(anchorCall: AnchorCall): void {
  const trade = begin(anchorCall, true);
  const { global, feeConfig, curve, args } = trade;
  const tokens = smaller(fromBn(args.amount), fromBn(curve.realTokenReserves));
  if (tokens === 0n) throw pump.error("buyZeroAmount");
  const cost = pumpSdk.getBuySolAmountFromTokenAmount({
    global,
    feeConfig,
    mintSupply: curve.tokenTotalSupply,
    bondingCurve: curve,
    amount: toBn(tokens),
    quoteMint: curve.quoteMint,
  });
  if (fromBn(cost) > fromBn(args.maxSolCost)) throw pump.error("tooMuchSolRequired");
  settle(trade, "buy", tokens, costBeforeFees(curve, tokens));
}

export function buyExactSolIn(anchorCall: AnchorCall): void {
  const trade = begin(anchorCall, true);
  const { curve, args } = trade;
  const net = netOfFees(fromBn(args.spendableSolIn), [trade.protocolRate, trade.creatorRate]);
  if (net <= 1n) throw pump.error("buyZeroAmount");
  const uncapped = ((net - 1n) * fromBn(curve.virtualTokenReserves)) / (fromBn(curve.virtualQuoteReserves) + net - 1n);
  const tokens = smaller(uncapped, fromBn(curve.realTokenReserves));
  if (tokens < fromBn(args.minTokensOut)) throw pump.error("buySlippageBelowMinTokensOut");
  settle(trade, "buy_exact_sol_in", tokens, tokens < uncapped ? costBeforeFees(curve, tokens) : net);
}

export function sell(anchorCall: AnchorCall): void {
  const trade = begin(anchorCall, false);
  const { call, at, global, feeConfig, curve, args } = trade;
  const tokens = fromBn(args.amount);
  if (tokens === 0n) throw pump.error("sellZeroAmount");
  if (tokens > tokenBalance(call, at("associatedUser"))) throw pump.error("notEnoughTokensToSell");
  const state = { global, feeConfig, mintSupply: curve.tokenTotalSupply, bondingCurve: curve };
  const proceeds = pumpSdk.getSellSolAmountFromTokenAmount({ ...state, amount: toBn(tokens) });
  if (fromBn(proceeds) < fromBn(args.minSolOutput)) throw pump.error("tooLittleSolReceived");
  const sol = (tokens * fromBn(curve.virtualQuoteReserves)) / (fromBn(curve.virtualTokenReserves) + tokens);
  if (sol > fromBn(curve.realQuoteReserves)) throw pump.error("overflow");
  settle(trade, "sell", tokens, sol);
}
