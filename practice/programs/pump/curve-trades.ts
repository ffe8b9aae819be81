import type { BondingCurve, FeeConfig, Global } from "@pump-fun/pump-sdk";
import { PublicKey } from "@solana/web3.js";
import type { Address } from "../../../protocol/solana/address";
import { smaller } from "../../../protocol/solana/money";
import { WRAPPED_SOL } from "../../../protocol/solana/programs";
import { derive } from "../../chain/addresses";
import { type AnchorCall, fromBn, toBn } from "../anchor";
import { createVault } from "../new-coin";
import { transferSol } from "../system";
import { transferTokens } from "../token";
import { tokenBalance } from "../token-layouts";
import { pay } from "../token-swap";
import { moneyOf } from "../usdc";
import { quoteMintOf, withCurve } from "./curve-account";
import { ensureVolumeAccumulator, isAmong } from "./fees";
import { amountIn, amountOut, feeOn, netOfFees } from "./maths";
import { pump, pumpSdk } from "./sdk";

const UNITS = 62_000;
/** Where `partial_fill` is: after the amounts, and after `track_volume` where there is one. The SDK's IDL lacks it. */
const PARTIAL_FILL_AT = { legacy: 25, v2: 24 };
/** The v2 instructions take any quote asset, and have other names for the same accounts. */
const V2_NAMES: Partial<Record<string, string>> = {
  mint: "baseMint",
  tokenProgram: "baseTokenProgram",
  associatedBondingCurve: "associatedBaseBondingCurve",
  associatedUser: "associatedBaseUser",
};

interface CurveCall extends AnchorCall {
  v2?: boolean;
}

export const asV2 =
  (handler: (call: CurveCall) => void) =>
  ({ at, ...rest }: AnchorCall): void =>
    handler({ ...rest, at: (name) => at(V2_NAMES[name] ?? name), v2: true });

interface Trade extends CurveCall {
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

/** The older instructions name these after the accounts that their IDL lists. */
function trailingBuybackRecipient({ at, remaining }: CurveCall, namesAccumulator: boolean): Address | undefined {
  if (namesAccumulator && remaining[0] !== accumulatorOf(at("user"))) throw pump.error("invalidCashbackAccumulator");
  const [curveV2, buybackRecipient] = remaining.slice(namesAccumulator ? 1 : 0);
  if (curveV2 !== curveV2Of(at("mint"))) throw pump.error("invalidBondingCurveV2");
  return buybackRecipient;
}

function begin(anchorCall: CurveCall, isBuy: boolean): Trade {
  const { call, at, v2 } = anchorCall;
  call.run.consume(UNITS);
  const global = pump.read<Global>(call, at("global"));
  const feeConfig = pump.read<FeeConfig>(call, at("feeConfig"));
  const curve = pump.read<BondingCurve>(call, at("bondingCurve"));
  if (curve.complete) throw pump.error("bondingCurveComplete");
  if (quoteMintOf(curve) !== (v2 ? at("quoteMint") : WRAPPED_SOL)) throw pump.error("unsupportedQuoteMint");

  const recipients = curve.isMayhemMode
    ? [global.reservedFeeRecipient, ...global.reservedFeeRecipients]
    : [global.feeRecipient, ...global.feeRecipients];
  if (!isAmong(at("feeRecipient"), recipients)) throw pump.error("notAuthorized");
  const buybackRecipient = v2
    ? at("buybackFeeRecipient")
    : trailingBuybackRecipient(anchorCall, curve.isCashbackCoin && !isBuy);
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

/** Moves the curve's quote asset between two owners. */
function payQuote({ call, at, curve }: Trade, from: Address, to: Address, amount: bigint): void {
  const quoteMint = quoteMintOf(curve);
  if (amount === 0n) return;
  if (quoteMint !== WRAPPED_SOL) {
    if (!call.get(moneyOf(to, quoteMint))) createVault(call, at("user"), moneyOf(to, quoteMint), quoteMint, to);
    pay(call, moneyOf(from, quoteMint), moneyOf(to, quoteMint), from, amount);
  } else if (to === at("bondingCurve")) call.invoke(transferSol(from, to, amount));
  else call.moveLamports(from, to, amount);
}

/** Moves `sol` into or out of the curve against `tokens`, pays the fees and emits the event. */
function settle(trade: Trade, ixName: string, tokens: bigint, sol: bigint): void {
  const { call, at, isBuy, curve, global, protocolRate, creatorRate } = trade;
  const user = at("user");
  const curveAddress = at("bondingCurve");
  const fee = feeOn(sol, protocolRate);
  const creatorFee = feeOn(sol, creatorRate);
  const buybackFee = (fee * fromBn(global.buybackBasisPoints)) / 10_000n;
  const vault = at("associatedBondingCurve");
  const holding = at("associatedUser");

  if (isBuy) {
    ensureVolumeAccumulator(pump, trade);
    call.invoke(transferTokens(at("tokenProgram"), vault, holding, curveAddress, tokens));
    payQuote(trade, user, curveAddress, sol);
  } else {
    call.invoke(transferTokens(at("tokenProgram"), holding, vault, user, tokens));
    payQuote(trade, curveAddress, user, sol);
  }
  const inSol = quoteMintOf(curve) === WRAPPED_SOL;
  if (inSol && creatorFee > 0n) call.topUp(user, trade.creatorFeeGoesTo, 0);
  payQuote(trade, user, trade.creatorFeeGoesTo, creatorFee);
  payQuote(trade, user, at("feeRecipient"), fee - buybackFee);
  payQuote(trade, user, trade.buybackRecipient, buybackFee);

  const [solIn, tokensIn] = isBuy ? [sol, -tokens] : [-sol, tokens];
  const reserves = {
    virtualTokenReserves: fromBn(curve.virtualTokenReserves) + tokensIn,
    realTokenReserves: fromBn(curve.realTokenReserves) + tokensIn,
    virtualQuoteReserves: fromBn(curve.virtualQuoteReserves) + solIn,
    realQuoteReserves: fromBn(curve.realQuoteReserves) + solIn,
  };
  const complete = reserves.realTokenReserves === 0n;
  const next = { ...curve, ...reserves, complete };
  call.setData(curveAddress, withCurve(call.get(curveAddress)?.data, next));

  const common = { mint: at("mint"), user, quoteMint: curve.quoteMint, timestamp: BigInt(call.run.unixTime) };
  const solFields = {
    solAmount: sol,
    virtualSolReserves: reserves.virtualQuoteReserves,
    realSolReserves: reserves.realQuoteReserves,
  };
  pump.emit(call, "tradeEvent", {
    ...common,
    ...reserves,
    isBuy,
    ixName,
    ...(inSol && solFields),
    quoteAmount: sol,
    tokenAmount: tokens,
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
  return amountIn(tokens, fromBn(virtualQuoteReserves), fromBn(virtualTokenReserves));
}

/** A buy past the end of the curve takes what is left only if it asks to. */
function withinCurve({ call, curve, v2 }: Trade, tokens: bigint): bigint {
  const left = fromBn(curve.realTokenReserves);
  const partialFill = call.instruction.data[PARTIAL_FILL_AT[v2 ? "v2" : "legacy"]] === 1;
  if (tokens > left && !partialFill) throw pump.error("notEnoughTokensToBuy");
  return smaller(tokens, left);
}

export function buy(anchorCall: CurveCall): void {
  const trade = begin(anchorCall, true);
  const { global, feeConfig, curve, args } = trade;
  const tokens = withinCurve(trade, fromBn(args.amount));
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

export function buyExactSolIn(anchorCall: CurveCall): void {
  const trade = begin(anchorCall, true);
  const { curve, args } = trade;
  const net = netOfFees(fromBn(args.spendableSolIn ?? args.spendableQuoteIn), [trade.protocolRate, trade.creatorRate]);
  if (net <= 1n) throw pump.error("buyZeroAmount");
  const uncapped = amountOut(net - 1n, fromBn(curve.virtualQuoteReserves), fromBn(curve.virtualTokenReserves));
  const tokens = withinCurve(trade, uncapped);
  if (tokens < fromBn(args.minTokensOut)) throw pump.error("buySlippageBelowMinTokensOut");
  settle(
    trade,
    trade.v2 ? "buy_exact_quote_in" : "buy_exact_sol_in",
    tokens,
    tokens < uncapped ? costBeforeFees(curve, tokens) : net,
  );
}

export function sell(anchorCall: CurveCall): void {
  const trade = begin(anchorCall, false);
  const { call, at, global, feeConfig, curve, args } = trade;
  const tokens = fromBn(args.amount);
  if (tokens === 0n) throw pump.error("sellZeroAmount");
  if (tokens > tokenBalance(call, at("associatedUser"))) throw pump.error("notEnoughTokensToSell");
  const state = { global, feeConfig, mintSupply: curve.tokenTotalSupply, bondingCurve: curve };
  const proceeds = pumpSdk.getSellSolAmountFromTokenAmount({ ...state, amount: toBn(tokens) });
  if (fromBn(proceeds) < fromBn(args.minSolOutput)) throw pump.error("tooLittleSolReceived");
  const sol = amountOut(tokens, fromBn(curve.virtualTokenReserves), fromBn(curve.virtualQuoteReserves));
  if (sol > fromBn(curve.realQuoteReserves)) throw pump.error("overflow");
  settle(trade, "sell", tokens, sol);
}
