import type { BondingCurve, Global } from "@pump-fun/pump-sdk";
import { TOKEN_PROGRAM, WRAPPED_SOL } from "../../../protocol/programs";
import { type AnchorCall, fromBn } from "../anchor";
import { createMint, createVault } from "../new-coin";
import { transferTokens } from "../token";
import { tokenAccountData, tokenBalance, type TokenLabel } from "../token-layouts";
import { buy, buyExactSolIn, sell } from "./curve-trades";
import { poolSdk, pump, pumpSdk, pumpSwap } from "./sdk";

const UNITS = { create: 110_000, migrate: 150_000 };

function create({ call, args, at }: AnchorCall): void {
  call.run.consume(UNITS.create);
  const global = pump.read<Global>(call, at("global"));
  const [user, mint, curveAddress, tokenProgram] = [at("user"), at("mint"), at("bondingCurve"), at("tokenProgram")];
  const label = args as unknown as TokenLabel;
  const supply = fromBn(global.tokenTotalSupply);
  const isCashbackCoin = (args.isCashbackEnabled as [boolean] | undefined)?.[0] ?? false;
  const curve = { ...pumpSdk.newBondingCurve(global), creator: args.creator, isCashbackCoin };

  createMint(call, user, mint, tokenProgram, supply, label);
  call.create(user, curveAddress, pump.id, pump.encodeAccount("bondingCurve", curve, pumpSdk.BONDING_CURVE_NEW_SIZE));
  createVault(call, user, at("associatedBondingCurve"), mint, curveAddress, supply);

  pump.emit(call, "createEvent", {
    ...curve,
    name: label.name,
    symbol: label.symbol,
    uri: label.uri,
    mint,
    user,
    tokenProgram,
    bondingCurve: curveAddress,
    timestamp: BigInt(call.run.unixTime),
    virtualSolReserves: curve.virtualQuoteReserves,
    isCashbackEnabled: isCashbackCoin,
  });
}

function migrate({ call, at }: AnchorCall): void {
  call.run.consume(UNITS.migrate);
  const [user, mint, curveAddress, pool] = [at("user"), at("mint"), at("bondingCurve"), at("pool")];
  const curve = pump.read<BondingCurve>(call, curveAddress);
  if (!curve.complete) throw pump.error("bondingCurveNotComplete");
  if (call.get(pool)) throw pump.error("bondingCurveAlreadyMigrated");
  const tokenProgram = call.get(mint)?.owner ?? TOKEN_PROGRAM;
  const fee = fromBn(pump.read<Global>(call, at("global")).poolMigrationFee);
  const sol = fromBn(curve.realQuoteReserves) - fee;
  const tokens = tokenBalance(call, at("associatedBondingCurve"));
  const [baseVault, quoteVault] = [at("poolBaseTokenAccount"), at("poolQuoteTokenAccount")];

  const poolState = {
    creator: at("poolAuthority"),
    baseMint: mint,
    quoteMint: WRAPPED_SOL,
    lpMint: at("lpMint"),
    poolBaseTokenAccount: baseVault,
    poolQuoteTokenAccount: quoteVault,
    coinCreator: curve.creator,
    isMayhemMode: curve.isMayhemMode,
    isCashbackCoin: curve.isCashbackCoin,
  };
  call.create(user, pool, pumpSwap.id, pumpSwap.encodeAccount("pool", poolState, poolSdk.POOL_ACCOUNT_NEW_SIZE));
  call.create(user, baseVault, tokenProgram, tokenAccountData(tokenProgram, mint, pool));
  call.create(user, quoteVault, TOKEN_PROGRAM, tokenAccountData(TOKEN_PROGRAM, WRAPPED_SOL, pool, sol));
  call.invoke(transferTokens(tokenProgram, at("associatedBondingCurve"), baseVault, curveAddress, tokens));
  call.moveLamports(curveAddress, quoteVault, sol);
  call.moveLamports(curveAddress, at("withdrawAuthority"), fee);

  const emptied = { ...curve, virtualTokenReserves: 0n, virtualQuoteReserves: 0n, realQuoteReserves: 0n };
  call.setData(curveAddress, pump.encodeAccount("bondingCurve", emptied, pumpSdk.BONDING_CURVE_NEW_SIZE));
  pump.emit(call, "completePumpAmmMigrationEvent", {
    user,
    mint,
    pool,
    mintAmount: tokens,
    solAmount: sol,
    poolMigrationFee: fee,
    bondingCurve: curveAddress,
    timestamp: BigInt(call.run.unixTime),
  });
}

export const curveProgram = pump.serve({ create, createV2: create, buy, buyExactSolIn, sell, migrate }, ["migrate"]);
