import type { ConfigParameters, PoolConfig, VirtualPool } from "@meteora-ag/dynamic-bonding-curve-sdk";
import BN from "bn.js";
import type { Address } from "../../../protocol/solana/address";
import type { Call } from "../../chain/call";
import { type AnchorCall, fromBn } from "../anchor";
import { createMint, createVault } from "../new-coin";
import type { TokenLabel } from "../token-layouts";
import { holdsSol, pay } from "../token-swap";
import { openDammPool } from "./pool-program";
import { DBC, dbc, dbcSdk, pointOf, serveLazily, SWAP_MODE, type SwapParameters } from "./sdk";

const BYTES = { config: 1_048, curve: 424 };
const UNITS = { createConfig: 40_000, launch: 100_000, swap: 35_000, migrate: 150_000 };
const CURVE_POINTS = 20;
const POOL_CREATED = 3;
const UNLOGGED = { logged: false };

const encodeCurve = (poolState: object): Buffer => dbc().encodeAccount("virtualPool", { poolState }, BYTES.curve);

function readBoth(call: Call, address: Address, configAddress: Address): [VirtualPool, PoolConfig] {
  const curve = dbc().read<VirtualPool>(call, address);
  dbc().requireLinked(curve.poolState, () => configAddress, ["config"]);
  return [curve, dbc().read<PoolConfig>(call, configAddress)];
}

function createConfig({ call, args, at }: AnchorCall): void {
  call.run.consume(UNITS.createConfig);
  const sdk = dbcSdk();
  const terms = args.configParameters as ConfigParameters;
  const { curve, sqrtStartPrice, migrationQuoteThreshold } = terms;
  const migrationSqrtPrice = sdk.getMigrationThresholdPrice(migrationQuoteThreshold, sqrtStartPrice, curve);
  const config = {
    ...terms,
    ...terms.tokenSupply,
    quoteMint: at("quoteMint"),
    feeClaimer: at("feeClaimer"),
    poolFees: { baseFee: terms.poolFees.baseFee },
    migrationSqrtPrice,
    swapBaseAmount: sdk.getBaseTokenForSwap(sqrtStartPrice, migrationSqrtPrice, curve),
    curve: Array.from(
      { length: CURVE_POINTS },
      (_, index) => curve[index] ?? { sqrtPrice: new BN(0), liquidity: new BN(0) },
    ),
    enableFirstSwapWithMinFee: 0,
  };
  call.create(at("payer"), at("config"), DBC, dbc().encodeAccount("poolConfig", config, BYTES.config));
}

function initialize({ call, args, at }: AnchorCall): void {
  call.run.consume(UNITS.launch);
  const config = dbc().read<PoolConfig>(call, at("config"));
  const payer = at("payer");
  const baseMint = at("baseMint");
  const supply = fromBn(config.preMigrationTokenSupply);
  createMint(call, payer, baseMint, at("tokenProgram"), supply, args.params as TokenLabel);
  createVault(call, payer, at("baseVault"), baseMint, at("poolAuthority"), supply);
  createVault(call, payer, at("quoteVault"), at("quoteMint"), at("poolAuthority"));
  const facts = {
    config: at("config"),
    creator: at("creator"),
    baseMint,
    poolType: config.tokenType,
    activationPoint: pointOf(call, config.activationType),
  };
  const vaults = { baseVault: at("baseVault"), quoteVault: at("quoteVault") };
  call.create(
    payer,
    at("pool"),
    DBC,
    encodeCurve({ ...facts, ...vaults, baseReserve: supply, sqrtPrice: config.sqrtStartPrice }),
  );
  dbc().emit(call, "evtInitializePool", { ...facts, pool: at("pool") }, UNLOGGED);
}

function swap2({ call, args, at }: AnchorCall): void {
  call.run.consume(UNITS.swap);
  const sdk = dbcSdk();
  const program = dbc();
  const params = args.params as SwapParameters;
  const [curve, config] = readBoth(call, at("pool"), at("config"));
  const { poolState } = curve;
  program.requireLinked(poolState, at, ["baseMint", "baseVault", "quoteVault"]);
  if (poolState.quoteReserve.gte(config.migrationQuoteThreshold)) throw program.error("poolIsCompleted");
  if (params.swapMode > SWAP_MODE.partialFill) throw program.error("invalidInput");
  if (params.amount0.isZero()) throw program.error("amountIsZero");
  const isBuy = holdsSol(call, at("inputTokenAccount"));
  const tradeDirection = isBuy ? sdk.TradeDirection.QuoteToBase : sdk.TradeDirection.BaseToQuote;
  // eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment -- the SDK decodes its own enum as a number
  const feeMode = sdk.getFeeMode(config.collectFeeMode, tradeDirection, false);
  const point = pointOf(call, config.activationType);
  const swapResult = sdk.getSwapResultFromPartialInput(
    curve,
    config,
    params.amount0,
    feeMode,
    tradeDirection,
    point,
    false,
  );
  const { includedFeeInputAmount: amountIn, excludedFeeInputAmount: netIn, outputAmount } = swapResult;
  if (params.swapMode === SWAP_MODE.exactIn && !swapResult.amountLeft.isZero())
    throw program.error("insufficientLiquidity");
  if (outputAmount.lt(params.amount1)) throw program.error("exceededSlippage");

  const grossOut = feeMode.feesOnInput
    ? outputAmount
    : outputAmount.add(swapResult.tradingFee).add(swapResult.protocolFee);
  const baseReserve = poolState.baseReserve.add(isBuy ? grossOut.neg() : netIn);
  const quoteReserve = poolState.quoteReserve.add(isBuy ? netIn : grossOut.neg());
  call.setData(
    at("pool"),
    encodeCurve({ ...poolState, baseReserve, quoteReserve, sqrtPrice: swapResult.nextSqrtPrice, hasSwap: 1 }),
  );
  pay(call, at("inputTokenAccount"), at(isBuy ? "quoteVault" : "baseVault"), at("payer"), fromBn(amountIn));
  pay(
    call,
    at(isBuy ? "baseVault" : "quoteVault"),
    at("outputTokenAccount"),
    at("poolAuthority"),
    fromBn(outputAmount),
  );

  const facts = { pool: at("pool"), config: at("config"), tradeDirection, currentTimestamp: BigInt(call.run.unixTime) };
  const old = {
    params: { amountIn, minimumAmountOut: params.amount1 },
    swapResult: { ...swapResult, actualInputAmount: netIn },
    amountIn,
  };
  const progress = { quoteReserveAmount: quoteReserve, migrationThreshold: config.migrationQuoteThreshold };
  program.emit(call, "evtSwap", { ...facts, ...old }, UNLOGGED);
  program.emit(call, "evtSwap2", { ...facts, ...progress, swapParameters: params, swapResult }, UNLOGGED);
}

function migrationDammV2({ call, at }: AnchorCall): void {
  call.run.consume(UNITS.migrate);
  const [{ poolState }, config] = readBoth(call, at("virtualPool"), at("config"));
  dbc().requireLinked(poolState, at, ["baseMint", "baseVault", "quoteVault"]);
  if (poolState.quoteReserve.lt(config.migrationQuoteThreshold)) throw dbc().error("poolIsIncompleted");
  if (poolState.isMigrated) throw dbc().error("notPermitToDoThisAction");
  const sol = config.migrationQuoteThreshold;
  const tokens = openDammPool(
    call,
    { payer: at("payer"), address: at("pool"), mint: at("baseMint") },
    { sqrtPrice: config.migrationSqrtPrice, tokens: poolState.baseReserve, sol },
  );
  pay(call, at("baseVault"), at("tokenAVault"), at("poolAuthority"), tokens);
  pay(call, at("quoteVault"), at("tokenBVault"), at("poolAuthority"), fromBn(sol));
  call.setData(at("virtualPool"), encodeCurve({ ...poolState, isMigrated: 1, migrationProgress: POOL_CREATED }));
}

export const dbcProgram = serveLazily(dbc, {
  createConfig,
  initializeVirtualPoolWithSplToken: initialize,
  initializeVirtualPoolWithToken2022: initialize,
  swap2,
  migrationDammV2,
});
