import type { PoolState } from "@meteora-ag/cp-amm-sdk";
import type { PoolConfig, VirtualPool } from "@meteora-ag/dynamic-bonding-curve-sdk";
import type { Address } from "../../../protocol/solana/address";
import { TOKEN_2022_PROGRAM, TOKEN_PROGRAM, WRAPPED_SOL } from "../../../protocol/solana/programs";
import type { AccountSource } from "../../chain/accounts";
import { namedAddress } from "../../chain/addresses";
import { type Instruction, readonly } from "../../chain/message";
import { eventAuthorityOf, fromBn, toBn } from "../anchor";
import type { CoinState, PracticeLaunchpad } from "../launchpad";
import { metadataOf, programOf } from "../new-coin";
import { type TokenSwap, tradesThrough } from "../token-swap";
import { dbcProgram } from "./curve-program";
import { type CurveKind, curveTerms } from "./curve-terms";
import { DAMM_AUTHORITY, dammProgram } from "./pool-program";
import { DAMM, damm, DBC, dbc, dbcSdk, poolOf, priceOf, SWAP_MODE, vaultOf } from "./sdk";

const BELIEVE_SIGNER = "5qWya6UjwWnGVhdSBL3hyZ7B45jbk6Byt1hwd7ohEGXE";
const ONE_PERCENT_POOL_CONFIG = "Hv8Lmzmnju6m7kcokVKvwqz7QPmdX9XfKjJsXz8RXcjp";
/** Stands in for the accounts of liquidity positions, which the net does not model. */
const UNUSED = namedAddress("liquidity position");

const configOf = ({ token2022, decayingFee }: CurveKind): Address =>
  namedAddress(`believe config ${String(token2022)} ${String(decayingFee)}`);
const CONFIGS = [true, false].flatMap((token2022) =>
  [false, true].map((decayingFee) => configOf({ token2022, decayingFee })),
);
const curveUnder = (config: Address, mint: Address): Address => poolOf(DBC, config, mint, WRAPPED_SOL);
const dammPoolOf = (mint: Address): Address => poolOf(DAMM, ONE_PERCENT_POOL_CONFIG, mint, WRAPPED_SOL);

function curveAccounts(config: Address, mint: Address): Record<"config" | "pool", Address> & Record<string, Address> {
  const pool = curveUnder(config, mint);
  const vaults = { baseVault: vaultOf(DBC, pool, mint), quoteVault: vaultOf(DBC, pool, WRAPPED_SOL) };
  return { config, pool, baseMint: mint, quoteMint: WRAPPED_SOL, ...vaults, tokenQuoteProgram: TOKEN_PROGRAM };
}

function poolAccounts(mint: Address): Record<string, Address> {
  const pool = dammPoolOf(mint);
  return { pool, tokenAVault: vaultOf(DAMM, pool, mint), tokenBVault: vaultOf(DAMM, pool, WRAPPED_SOL) };
}

function findCurve(accounts: AccountSource, mint: Address): ReturnType<typeof curveAccounts> {
  return curveAccounts(CONFIGS.find((config) => accounts.get(curveUnder(config, mint))) ?? UNUSED, mint);
}

function state(accounts: AccountSource, mint: Address): CoinState {
  const found = findCurve(accounts, mint);
  const { isMigrated, sqrtPrice, baseReserve, quoteReserve } = dbc().read<VirtualPool>(accounts, found.pool).poolState;
  if (isMigrated)
    return { stage: "pool", price: priceOf(damm().read<PoolState>(accounts, dammPoolOf(mint)).sqrtPrice), sold: 1 };
  const config = dbc().read<PoolConfig>(accounts, found.config);
  return {
    stage: quoteReserve.lt(config.migrationQuoteThreshold) ? "curve" : "complete",
    price: priceOf(sqrtPrice),
    sold: Number(fromBn(config.preMigrationTokenSupply.sub(baseReserve))) / Number(fromBn(config.swapBaseAmount)),
  };
}

function swap(accounts: AccountSource, { mint, tokenProgram, trader, amount, input, output }: TokenSwap): Instruction {
  const own = { payer: trader, inputTokenAccount: input, outputTokenAccount: output };
  const args = (swapMode: number): Record<string, unknown> => ({
    params: { amount0: toBn(amount), amount1: toBn(0n), swapMode },
  });
  if (!accounts.get(dammPoolOf(mint))) {
    const given = { ...findCurve(accounts, mint), ...own, tokenBaseProgram: tokenProgram };
    return dbc().instruction(accounts, "swap2", args(SWAP_MODE.partialFill), given);
  }
  const tokens = {
    tokenAMint: mint,
    tokenBMint: WRAPPED_SOL,
    tokenAProgram: tokenProgram,
    tokenBProgram: TOKEN_PROGRAM,
  };
  return damm().instruction(accounts, "swap2", args(SWAP_MODE.exactIn), { ...poolAccounts(mint), ...tokens, ...own });
}

export const believeLaunchpad: PracticeLaunchpad = {
  programs: [
    [DBC, dbcProgram],
    [DAMM, dammProgram],
  ],
  creator: BELIEVE_SIGNER,
  genesis: () => [],
  state,
  accountsOf: (mint) => [
    ...CONFIGS.map((config) => curveUnder(config, mint)).flatMap((curve) => [curve, vaultOf(DBC, curve, WRAPPED_SOL)]),
    dammPoolOf(mint),
    vaultOf(DAMM, dammPoolOf(mint), WRAPPED_SOL),
    metadataOf(mint),
  ],
  ...tradesThrough(swap),

  /** The first launch of a kind also creates its config. */
  launch(accounts, { mint, creator, name, symbol, uri, ...kind }) {
    const roles = { creator, payer: creator, feeClaimer: creator, leftoverReceiver: creator };
    const given = { ...curveAccounts(configOf(kind), mint), ...roles, mintMetadata: metadataOf(mint) };
    const instruction = kind.token2022 ? "initializeVirtualPoolWithToken2022" : "initializeVirtualPoolWithSplToken";
    const launch = dbc().instruction(accounts, instruction, { params: { name, symbol, uri } }, given);
    if (accounts.get(given.config)) return [launch];
    const configParameters = dbcSdk().buildCurveWithMarketCap(curveTerms(kind));
    return [dbc().instruction(accounts, "createConfig", { configParameters }, given), launch];
  },

  migrate(accounts, mint, payer) {
    const curve = findCurve(accounts, mint);
    const given = {
      ...curve,
      ...poolAccounts(mint),
      payer,
      virtualPool: curve.pool,
      migrationMetadata: UNUSED,
      firstPositionNftMint: UNUSED,
      firstPositionNftAccount: UNUSED,
      firstPosition: UNUSED,
      dammPoolAuthority: DAMM_AUTHORITY,
      dammEventAuthority: eventAuthorityOf(DAMM),
      tokenBaseProgram: programOf(accounts, mint),
      token2022Program: TOKEN_2022_PROGRAM,
    };
    return [dbc().instruction(accounts, "migrationDammV2", {}, given, [readonly(ONE_PERCENT_POOL_CONFIG)])];
  },
};
