import { SYSVAR_RENT_PUBKEY } from "@solana/web3.js";
import type { Address } from "../../../protocol/solana/address";
import { SOL_DECIMALS } from "../../../protocol/solana/money";
import {
  ASSOCIATED_TOKEN_PROGRAM,
  METAPLEX_PROGRAM,
  SYSTEM_PROGRAM,
  TOKEN_2022_PROGRAM,
  TOKEN_PROGRAM,
  WRAPPED_SOL,
} from "../../../protocol/solana/programs";
import { namedAddress } from "../../chain/addresses";
import type { Call } from "../../chain/call";
import { type Instruction, readonly, signer, writable } from "../../chain/message";
import { emitEvent, eventAuthorityOf } from "../anchor";
import type { Launch } from "../launchpad";
import { createMint, createVault, DECIMALS, metadataOf } from "../new-coin";
import { borshText, type TokenLabel } from "../token-layouts";
import { pay } from "../token-swap";
import { CPMM, CPMM_AUTHORITY, CPMM_CONFIG, cpmmVaultOf, observationOf, openCpmmPool, usualPoolOf } from "./cpmm";
import {
  AUTHORITY,
  type Curve,
  curveLayout,
  curveOf,
  ERROR,
  GLOBAL_CONFIG,
  LAUNCHLAB,
  STANDARD_CURVE,
  STATUS,
  vaultOf,
} from "./curve-accounts";
import { trade } from "./curve-trades";
import { failure, pack, requireAccounts, serve, tagOf } from "./layouts";

const UNITS = { launch: 100_000, migrate: 150_000 };
const RENT = SYSVAR_RENT_PUBKEY.toBase58();
/** Stands in for the accounts of the liquidity token and its lock, which the net does not model. */
const UNUSED = namedAddress("liquidity lock");

/** What a launch and its event both carry: the mint's details, a constant-product curve, and no vesting. */
function launchTerms({ name, symbol, uri }: TokenLabel): Buffer {
  const { supply, forSale, target, migratesToCpmm } = STANDARD_CURVE;
  const label = [name, symbol, uri].map((text) => borshText(text));
  return pack(DECIMALS, ...label, 0, supply, forSale, target, migratesToCpmm, 0n, 0n, 0n, 0);
}

function readLabel(data: Buffer): TokenLabel {
  let offset = 9;
  const text = (): string => {
    const start = offset + 4;
    return data.toString("utf8", start, (offset = start + data.readUInt32LE(offset)));
  };
  return { name: text(), symbol: text(), uri: text() };
}

export function launchInstruction(platform: Address, launch: Omit<Launch, "cashback" | "decayingFee">): Instruction {
  const { mint, creator, token2022 } = launch;
  const curve = curveOf(mint);
  const programs = token2022
    ? [TOKEN_2022_PROGRAM, TOKEN_PROGRAM, SYSTEM_PROGRAM].map(readonly)
    : [
        writable(metadataOf(mint)),
        ...[TOKEN_PROGRAM, TOKEN_PROGRAM, METAPLEX_PROGRAM, SYSTEM_PROGRAM, RENT].map(readonly),
      ];
  const accounts = [
    signer(creator),
    ...[creator, GLOBAL_CONFIG, platform, AUTHORITY].map(readonly),
    writable(curve),
    signer(mint),
    readonly(WRAPPED_SOL),
    ...[vaultOf(curve, mint), vaultOf(curve, WRAPPED_SOL)].map(writable),
    ...programs,
    ...[eventAuthorityOf(LAUNCHLAB), LAUNCHLAB].map(readonly),
  ];
  const tag = tagOf("global", token2022 ? "initialize_with_token_2022" : "initialize_v2");
  const noTransferFee = token2022 ? [0] : [];
  return { program: LAUNCHLAB, accounts, data: pack(tag, launchTerms(launch), ...noTransferFee) };
}

/** Every coin gets the standard curve. */
function initialize(call: Call, token2022: boolean): void {
  call.run.consume(UNITS.launch);
  const creator = call.address(0);
  const platform = call.address(3);
  const mint = call.address(6);
  const label = readLabel(call.instruction.data);
  requireAccounts(call, launchInstruction(platform, { ...label, mint, creator, token2022 }).accounts);
  const address = curveOf(mint);
  const curve = {
    ...STANDARD_CURVE,
    status: STATUS.funding,
    baseDecimals: DECIMALS,
    quoteDecimals: SOL_DECIMALS,
    sold: 0n,
    raised: 0n,
    globalConfig: GLOBAL_CONFIG,
    platform,
    baseMint: mint,
    quoteMint: WRAPPED_SOL,
    baseVault: vaultOf(address, mint),
    quoteVault: vaultOf(address, WRAPPED_SOL),
    creator,
    tokenProgramFlags: Number(token2022),
  };
  createMint(call, creator, mint, token2022 ? TOKEN_2022_PROGRAM : TOKEN_PROGRAM, curve.supply, label);
  call.create(creator, address, LAUNCHLAB, curveLayout.encode(curve));
  createVault(call, creator, curve.baseVault, mint, AUTHORITY, curve.supply);
  createVault(call, creator, curve.quoteVault, WRAPPED_SOL, AUTHORITY);
  emitEvent(call, pack(tagOf("event", "PoolCreateEvent"), address, creator, GLOBAL_CONFIG, launchTerms(label)));
}

export function migrateInstruction(curve: Curve, pool: Address, tokenProgram: Address, payer: Address): Instruction {
  const { baseMint: mint } = curve;
  const accounts = [
    signer(payer),
    writable(mint),
    ...[WRAPPED_SOL, curve.platform, CPMM].map(readonly),
    pool === usualPoolOf(mint) ? writable(pool) : signer(pool),
    readonly(CPMM_AUTHORITY),
    ...[UNUSED, cpmmVaultOf(pool, mint), cpmmVaultOf(pool, WRAPPED_SOL)].map(writable),
    readonly(CPMM_CONFIG),
    ...[UNUSED, observationOf(pool), UNUSED, UNUSED, UNUSED, AUTHORITY, curveOf(mint)].map(writable),
    readonly(curve.globalConfig),
    ...[curve.baseVault, curve.quoteVault, UNUSED].map(writable),
    ...[tokenProgram, TOKEN_PROGRAM, ASSOCIATED_TOKEN_PROGRAM, SYSTEM_PROGRAM, RENT, METAPLEX_PROGRAM].map(readonly),
  ];
  return { program: LAUNCHLAB, accounts, data: tagOf("global", "migrate_to_cpswap") };
}

function migrate(call: Call): void {
  call.run.consume(UNITS.migrate);
  const payer = call.address(0);
  const pool = call.address(5);
  const address = call.address(17);
  const curve = curveLayout.read(call, address);
  requireAccounts(call, migrateInstruction(curve, pool, call.address(22), payer).accounts);
  if (curve.status !== STATUS.complete) throw failure(curve.status === STATUS.funding ? ERROR.funding : ERROR.migrated);
  // The pool records the coin's creator, who is paid its creator's fee. Nothing in it names LaunchLab.
  openCpmmPool(call, payer, pool, curve.baseMint, curve.creator);
  pay(call, curve.baseVault, call.address(8), AUTHORITY, curve.supply - curve.sold);
  pay(call, curve.quoteVault, call.address(9), AUTHORITY, curve.raised);
  call.setData(address, curveLayout.encode({ ...curve, status: STATUS.migrated }));
}

export const launchLabProgram = serve({
  initialize_v2: (call) => initialize(call, false),
  initialize_with_token_2022: (call) => initialize(call, true),
  buy_exact_in: (call) => trade(call, true),
  sell_exact_in: (call) => trade(call, false),
  migrate_to_cpswap: migrate,
});
