import type { BondingCurve, Global } from "@pump-fun/pump-sdk";
import type { Address } from "../../../protocol/solana/address";
import { TOKEN_PROGRAM, WRAPPED_SOL } from "../../../protocol/solana/programs";
import type { AccountSource } from "../../chain/accounts";
import { associatedAccount, derive, keyOf } from "../../chain/addresses";
import { type Instruction, readonly, writable } from "../../chain/message";
import { fromBn, toBn } from "../anchor";
import type { CoinState, PracticeLaunchpad } from "../launchpad";
import { metadataOf, programOf } from "../new-coin";
import { ensureTokenAccount, withWrappedSol } from "../token";
import { tokenBalance } from "../token-layouts";
import { exchange, moneyOf, toUsdc, USDC, USDC_PER_SOL } from "../usdc";
import { curveOf, quoteMintOf } from "./curve-account";
import { curveProgram } from "./curve-program";
import { accumulatorOf } from "./curve-trades";
import { MIGRATOR, pumpGenesis } from "./genesis";
import { poolAccumulatorOf, poolProgram } from "./pool-program";
import { GLOBAL, pump, pumpSdk, pumpSwap } from "./sdk";
import { authorityOf, poolOf, pumpSwapInstruction } from "./swaps";

function state(accounts: AccountSource, mint: Address): CoinState {
  const curve = pump.read<BondingCurve>(accounts, curveOf(mint));
  const quoteMint = quoteMintOf(curve);
  const priceOf = (quote: bigint, tokens: bigint): number =>
    (Number(quote) / Number(tokens)) * (quoteMint === USDC ? 1_000 / USDC_PER_SOL : 1);
  if (curve.virtualTokenReserves.isZero()) {
    const pool = poolOf(mint, quoteMint);
    const tokens = tokenBalance(accounts, associatedAccount(pool, mint, programOf(accounts, mint)));
    return { stage: "pool", price: priceOf(tokenBalance(accounts, moneyOf(pool, quoteMint)), tokens), sold: 1 };
  }
  const forSale = fromBn(pump.read<Global>(accounts, GLOBAL).initialRealTokenReserves);
  return {
    stage: curve.complete ? "complete" : "curve",
    price: priceOf(fromBn(curve.virtualQuoteReserves), fromBn(curve.virtualTokenReserves)),
    sold: 1 - Number(fromBn(curve.realTokenReserves)) / Number(forSale),
  };
}

/** A buyer of a USDC coin changes SOL first. A seller keeps the USDC. */
function swap(accounts: AccountSource, mint: Address, user: Address, isBuy: boolean, amount: bigint): Instruction[] {
  const setUp = isBuy ? [ensureTokenAccount(user, user, mint, programOf(accounts, mint))] : [];
  const curve = pump.read<BondingCurve>(accounts, curveOf(mint));
  const trade = (amountIn: bigint): Instruction =>
    pumpSwapInstruction(accounts, { mint, user, isBuy, amount: amountIn });
  if (quoteMintOf(curve) === USDC) {
    const purse = ensureTokenAccount(user, user, USDC, TOKEN_PROGRAM);
    if (!isBuy) return [purse, trade(amount)];
    return withWrappedSol(user, amount, [...setUp, purse, exchange(user, WRAPPED_SOL, amount), trade(toUsdc(amount))]);
  }
  const steps = [...setUp, trade(amount)];
  return curve.virtualTokenReserves.isZero() ? withWrappedSol(user, isBuy ? amount : 0n, steps) : steps;
}

export const pumpLaunchpad: PracticeLaunchpad = {
  programs: [
    [pump.id, curveProgram],
    [pumpSwap.id, poolProgram],
  ],
  genesis: pumpGenesis,
  state,
  accountsOf: (mint) => [
    curveOf(mint),
    moneyOf(curveOf(mint), USDC),
    ...[WRAPPED_SOL, USDC].flatMap((quote) => [poolOf(mint, quote), moneyOf(poolOf(mint, quote), quote)]),
    metadataOf(mint),
  ],
  feeAccountsOf(accounts, { mint, kind }, wallets) {
    const paysOwnAddress = kind === "holderRewards" || kind === "feeSharing";
    const payees = paysOwnAddress ? [pump.read<BondingCurve>(accounts, curveOf(mint)).creator.toBase58()] : [];
    const owners = [
      ...wallets.flatMap((wallet) => [wallet, accumulatorOf(wallet), poolAccumulatorOf(wallet)]),
      ...[...wallets, ...payees].flatMap((payee) => [
        derive(pump.id, Buffer.from("creator-vault"), payee),
        derive(pumpSwap.id, Buffer.from("creator_vault"), payee),
      ]),
    ];
    return owners.flatMap((owner) => [owner, moneyOf(owner, USDC), moneyOf(owner, WRAPPED_SOL)]);
  },
  buy: (accounts, mint, trader, lamports) => swap(accounts, mint, trader, true, lamports),
  sell: (accounts, mint, trader, tokens) => swap(accounts, mint, trader, false, tokens),

  launch(accounts, { mint, creator, signer = creator, kind, name, symbol, uri, token2022, cashback }) {
    const options = {
      isMayhemMode: kind === "mayhem",
      isCashbackEnabled: [cashback],
      creatorFeeBps: [toBn(0n)],
      isHolderReward: [kind === "holderRewards"],
    };
    const args = { name, symbol, uri, creator: keyOf(creator), ...options };
    const given = { mint, user: signer, mayhemTokenVault: pumpSdk.getTokenVaultPda(keyOf(mint)).toBase58() };
    const quote =
      kind === "usdc" ? [readonly(USDC), writable(moneyOf(curveOf(mint), USDC)), readonly(TOKEN_PROGRAM)] : [];
    const create = pump.instruction(accounts, token2022 ? "createV2" : "create", args, given, quote);
    if (kind !== "feeSharing") return [create];
    return [create, pump.instruction(accounts, "migrateBondingCurveCreator", {}, { mint })];
  },

  migrate(accounts, mint, payer) {
    const tokenProgram = programOf(accounts, mint);
    const quoteMint = quoteMintOf(pump.read<BondingCurve>(accounts, curveOf(mint)));
    const given = { user: payer, withdrawAuthority: MIGRATOR };
    if (quoteMint !== WRAPPED_SOL) {
      const mints = { baseMint: mint, quoteMint, baseTokenProgram: tokenProgram, quoteTokenProgram: TOKEN_PROGRAM };
      const pumpAmmEventAuthority = pumpSdk.PUMP_AMM_EVENT_AUTHORITY_PDA.toBase58();
      return [pump.instruction(accounts, "migrateV2", {}, { ...given, ...mints, pumpAmmEventAuthority })];
    }
    const vaults = {
      associatedBondingCurve: associatedAccount(curveOf(mint), mint, tokenProgram),
      poolAuthorityMintAccount: associatedAccount(authorityOf(mint), mint, tokenProgram),
      poolBaseTokenAccount: associatedAccount(poolOf(mint, quoteMint), mint, tokenProgram),
    };
    return [pump.instruction(accounts, "migrate", {}, { ...given, ...vaults, mint })];
  },
};
