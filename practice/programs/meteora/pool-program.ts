import type { PoolState } from "@meteora-ag/cp-amm-sdk";
import BN from "bn.js";
import type { Address } from "../../../protocol/solana/address";
import { WRAPPED_SOL } from "../../../protocol/solana/programs";
import type { Call } from "../../chain/call";
import { type AnchorCall, fromBn } from "../anchor";
import { createVault } from "../new-coin";
import { holdsSol, pay } from "../token-swap";
import { DAMM, damm, dammSdk, pointOf, serveLazily, SWAP_MODE, type SwapParameters, vaultOf } from "./sdk";

export const DAMM_AUTHORITY = "HLnpSz9h2S4hiLQ43rnSD9XkcUThA7B8hQMKmDaiTLcC";
const POOL_BYTES = 1_112;
const UNITS = 25_000;
const ONE_PERCENT = new BN(10_000_000);

/** Opens a full-range pool with a fee of 1% in SOL, and returns how many of the tokens it needs. */
export function openDammPool(
  call: Call,
  { payer, address, mint }: Record<"payer" | "address" | "mint", Address>,
  { sqrtPrice, tokens, sol }: Record<"sqrtPrice" | "tokens" | "sol", BN>,
): bigint {
  const sdk = dammSdk();
  const liquidity = BN.min(
    sdk.getLiquidityDeltaFromAmountAForConcentratedLiquidity(tokens, sqrtPrice, sdk.MAX_SQRT_PRICE),
    sdk.getLiquidityDeltaFromAmountBForConcentratedLiquidity(sol, sdk.MIN_SQRT_PRICE, sqrtPrice),
  );
  const needed = sdk.getAmountAFromLiquidityDeltaForConcentratedLiquidity(
    sqrtPrice,
    sdk.MAX_SQRT_PRICE,
    liquidity,
    sdk.Rounding.Up,
  );
  const pool = {
    poolFees: {
      baseFee: { baseFeeInfo: { data: ONE_PERCENT.toArray("le", 32) } },
      protocolFeePercent: 20,
      initSqrtPrice: sqrtPrice,
    },
    tokenAMint: mint,
    tokenBMint: WRAPPED_SOL,
    tokenAVault: vaultOf(DAMM, address, mint),
    tokenBVault: vaultOf(DAMM, address, WRAPPED_SOL),
    liquidity,
    sqrtMinPrice: sdk.MIN_SQRT_PRICE,
    sqrtMaxPrice: sdk.MAX_SQRT_PRICE,
    sqrtPrice,
    activationType: sdk.ActivationType.Timestamp,
    activationPoint: BigInt(call.run.unixTime),
    collectFeeMode: sdk.CollectFeeMode.OnlyB,
    tokenAAmount: needed,
    tokenBAmount: sol,
    layoutVersion: 1,
  };
  call.create(payer, address, DAMM, damm().encodeAccount("pool", pool, POOL_BYTES));
  for (const held of [mint, WRAPPED_SOL]) createVault(call, payer, vaultOf(DAMM, address, held), held, DAMM_AUTHORITY);
  return fromBn(needed);
}

function swap2({ call, args, at }: AnchorCall): void {
  call.run.consume(UNITS);
  const sdk = dammSdk();
  const program = damm();
  const params = args.params as SwapParameters;
  const pool = program.read<PoolState>(call, at("pool"));
  program.requireLinked(pool, at, ["tokenAVault", "tokenBVault", "tokenAMint", "tokenBMint"]);
  if (params.swapMode !== SWAP_MODE.exactIn) throw program.error("invalidInput");
  if (params.amount0.isZero()) throw program.error("amountIsZero");
  const isBuy = holdsSol(call, at("inputTokenAccount"));
  const tradeDirection = isBuy ? sdk.TradeDirection.BtoA : sdk.TradeDirection.AtoB;
  // eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment -- the SDK decodes its own enum as a number
  const feeMode = sdk.getFeeMode(pool.collectFeeMode, tradeDirection, false);
  const point = pointOf(call, pool.activationType);
  const swapResult = sdk.getSwapResultFromPartialInput(pool, params.amount0, feeMode, tradeDirection, point);
  const { outputAmount, excludedFeeInputAmount, claimingFee, protocolFee } = swapResult;
  if (!swapResult.amountLeft.isZero()) throw program.error("priceRangeViolation");
  if (outputAmount.isZero()) throw program.error("amountIsZero");
  if (outputAmount.lt(params.amount1)) throw program.error("exceededSlippage");

  const tokenAAmount = pool.tokenAAmount.add(isBuy ? outputAmount.neg() : params.amount0);
  const tokenBAmount = pool.tokenBAmount.add(
    isBuy ? excludedFeeInputAmount : outputAmount.add(claimingFee).add(protocolFee).neg(),
  );
  const after = { ...pool, sqrtPrice: swapResult.nextSqrtPrice, tokenAAmount, tokenBAmount };
  call.setData(at("pool"), program.encodeAccount("pool", after, POOL_BYTES));
  pay(call, at("inputTokenAccount"), at(isBuy ? "tokenBVault" : "tokenAVault"), at("payer"), fromBn(params.amount0));
  pay(call, at(isBuy ? "tokenAVault" : "tokenBVault"), at("outputTokenAccount"), DAMM_AUTHORITY, fromBn(outputAmount));
  const event = {
    pool: at("pool"),
    tradeDirection,
    collectFeeMode: pool.collectFeeMode,
    params,
    swapResult,
    includedTransferFeeAmountIn: params.amount0,
    includedTransferFeeAmountOut: outputAmount,
    excludedTransferFeeAmountOut: outputAmount,
    currentTimestamp: BigInt(call.run.unixTime),
    reserveAAmount: tokenAAmount,
    reserveBAmount: tokenBAmount,
  };
  program.emit(call, "evtSwap2", event, { logged: false });
}

export const dammProgram = serveLazily(damm, { swap2 });
