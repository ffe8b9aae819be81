import type { BondingCurve, Global } from "@pump-fun/pump-sdk";
import type { PublicKey } from "@solana/web3.js";
import { TOKEN_PROGRAM, WRAPPED_SOL } from "../../../protocol/solana/programs";
import { keyOf } from "../../chain/addresses";
import { type AnchorCall, fromBn, toBn } from "../anchor";
import { createMint, createVault } from "../new-coin";
import { transferTokens } from "../token";
import { tokenAccountData, tokenBalance, type TokenLabel } from "../token-layouts";
import { pay } from "../token-swap";
import { moneyOf, USDC } from "../usdc";
import { claimCurveCashback } from "./cashback";
import { newCurveData, quoteMintOf, withCurve } from "./curve-account";
import { asV2, buy, buyExactSolIn, sell } from "./curve-trades";
import { OPENING_VIRTUAL_USDC } from "./genesis";
import { MAYHEM_AGENT, poolSdk, pump, pumpSdk, pumpSwap } from "./sdk";

const UNITS = { create: 110_000, migrate: 150_000 };

const isSet = (option: unknown): boolean => (option as [boolean] | undefined)?.[0] ?? false;

function create({ call, args, at, remaining: [quoteMint] }: AnchorCall): void {
  call.run.consume(UNITS.create);
  const global = pump.read<Global>(call, at("global"));
  const user = at("user");
  const mint = at("mint");
  const curveAddress = at("bondingCurve");
  const tokenProgram = at("tokenProgram");
  const label = args as unknown as TokenLabel;
  const supply = fromBn(global.tokenTotalSupply);
  const person = args.creator as PublicKey;
  const isHolderReward = isSet(args.isHolderReward);
  if (quoteMint && quoteMint !== USDC) throw pump.error("unsupportedQuoteMint");
  const curve: BondingCurve = {
    ...pumpSdk.newBondingCurve(global),
    ...(quoteMint && { quoteMint: keyOf(quoteMint), virtualQuoteReserves: toBn(OPENING_VIRTUAL_USDC) }),
    creator: isHolderReward ? pumpSdk.holderRewardsPda(keyOf(mint)) : person,
    isCashbackCoin: isSet(args.isCashbackEnabled),
    isMayhemMode: args.isMayhemMode === true,
    isHolderReward,
  };

  // The agent is minted the same supply again, which neither the curve nor the event records.
  createMint(call, user, mint, tokenProgram, curve.isMayhemMode ? 2n * supply : supply, label);
  if (curve.isMayhemMode) createVault(call, user, at("mayhemTokenVault"), mint, MAYHEM_AGENT, supply);
  call.create(user, curveAddress, pump.id, newCurveData(curve, person.toBase58(), call.run.slot));
  createVault(call, user, at("associatedBondingCurve"), mint, curveAddress, supply);
  if (quoteMint) createVault(call, user, moneyOf(curveAddress, quoteMint), quoteMint, curveAddress);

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
    isCashbackEnabled: curve.isCashbackCoin,
  });
}

/** From now on the creator's fee goes to the coin's sharing config, which the net does not model further. */
function migrateBondingCurveCreator({ call, at }: AnchorCall): void {
  const bondingCurve = at("bondingCurve");
  const sharingConfig = at("sharingConfig");
  const curve = pump.read<BondingCurve>(call, bondingCurve);
  call.setData(bondingCurve, withCurve(call.get(bondingCurve)?.data, { ...curve, creator: sharingConfig }));
  pump.emit(call, "migrateBondingCurveCreatorEvent", {
    bondingCurve,
    sharingConfig,
    mint: at("mint"),
    oldCreator: curve.creator,
    newCreator: sharingConfig,
    timestamp: BigInt(call.run.unixTime),
  });
}

function migrate({ call, at }: AnchorCall): void {
  call.run.consume(UNITS.migrate);
  const user = at("user");
  const mint = at("mint");
  const curveAddress = at("bondingCurve");
  const pool = at("pool");
  const curve = pump.read<BondingCurve>(call, curveAddress);
  if (!curve.complete) throw pump.error("bondingCurveNotComplete");
  if (call.get(pool)) throw pump.error("bondingCurveAlreadyMigrated");
  const tokenProgram = call.get(mint)?.owner ?? TOKEN_PROGRAM;
  const quoteMint = quoteMintOf(curve);
  const inSol = quoteMint === WRAPPED_SOL;
  const fee = inSol ? fromBn(pump.read<Global>(call, at("global")).poolMigrationFee) : 0n;
  const sol = fromBn(curve.realQuoteReserves) - fee;
  const tokens = tokenBalance(call, at("associatedBondingCurve"));
  const baseVault = at("poolBaseTokenAccount");
  const quoteVault = at("poolQuoteTokenAccount");

  const poolState = {
    creator: at("poolAuthority"),
    baseMint: mint,
    quoteMint,
    lpMint: at("lpMint"),
    poolBaseTokenAccount: baseVault,
    poolQuoteTokenAccount: quoteVault,
    coinCreator: curve.creator,
    isMayhemMode: curve.isMayhemMode,
    isCashbackCoin: curve.isCashbackCoin,
    isHolderReward: curve.isHolderReward,
  };
  call.create(user, pool, pumpSwap.id, pumpSwap.encodeAccount("pool", poolState, poolSdk.POOL_ACCOUNT_NEW_SIZE));
  call.create(user, baseVault, tokenProgram, tokenAccountData(tokenProgram, mint, pool));
  call.create(user, quoteVault, TOKEN_PROGRAM, tokenAccountData(TOKEN_PROGRAM, quoteMint, pool, inSol ? sol : 0n));
  call.invoke(transferTokens(tokenProgram, at("associatedBondingCurve"), baseVault, curveAddress, tokens));
  if (inSol) call.moveLamports(curveAddress, quoteVault, sol);
  else pay(call, moneyOf(curveAddress, quoteMint), quoteVault, curveAddress, sol);
  call.moveLamports(curveAddress, at("withdrawAuthority"), fee);

  const emptied = { ...curve, virtualTokenReserves: 0n, virtualQuoteReserves: 0n, realQuoteReserves: 0n };
  call.setData(curveAddress, withCurve(call.get(curveAddress)?.data, emptied));
  pump.emit(call, "completePumpAmmMigrationEvent", {
    user,
    mint,
    pool,
    mintAmount: tokens,
    solAmount: sol,
    quoteMint: curve.quoteMint,
    poolMigrationFee: fee,
    bondingCurve: curveAddress,
    timestamp: BigInt(call.run.unixTime),
  });
}

export const curveProgram = pump.serve(
  {
    create,
    createV2: create,
    migrateBondingCurveCreator,
    buy,
    buyV2: asV2(buy),
    buyExactSolIn,
    buyExactQuoteInV2: asV2(buyExactSolIn),
    sell,
    sellV2: asV2(sell),
    claimCashback: claimCurveCashback,
    migrate,
    migrateV2: asV2(migrate),
  },
  ["migrate"],
);
