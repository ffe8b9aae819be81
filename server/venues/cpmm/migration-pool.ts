import { Refusal } from "../../../protocol/base/errors";
import type { Address } from "../../../protocol/solana/address";
import { hasDiscriminator } from "../../chain/encoding/bytes";
import { type ChainAccount, MOST_ACCOUNTS_PER_CALL, type Rpc } from "../../chain/rpc";
import { readTokenAccount } from "../../chain/tokens";
import { type Found, readAmong, search, settingsData } from "../find-accounts";
import {
  type Curve,
  curveOf,
  LAUNCHLAB_AUTHORITY,
  LAUNCHLAB_PROGRAM,
  MIGRATE_TO_CPMM,
  readCurve,
  readPlatformConfig,
} from "../launchlab/accounts";
import { CPMM_PROGRAM, MINTS_AT, pairOf, type PoolAccount, readPool } from "./accounts";

type Candidate = Found<PoolAccount>;

/** Bots' failed trades go on for a while after a migration. */
const SIGNATURES_ASKED = 1_000;
const TRANSACTIONS_READ = 5;
/** Fees take a little of what migrates, so a pool passes with a quarter of the product of the two amounts. */
const LEAST_DEPTH_DIVISOR = 4n;

/**
 * The pools with at least the liquidity that the migration deposited, deepest first. That liquidity is burned or
 * locked, so the product of the reserves never falls. `marked` says that the pool records the creator that LaunchLab
 * would give it.
 */
async function weigh(rpc: Rpc, curve: Curve, pools: Candidate[]): Promise<(Candidate & { marked: boolean })[]> {
  if (pools.length === 0) return [];
  const vaults = pools.flatMap(({ coin, sol }) => [coin.vault, sol.vault]);
  const [platform, ...balances] = (await rpc.accounts([curve.platformConfig, ...vaults])).value;
  const openers = [curve.creator, readPlatformConfig(settingsData(platform)).poolCreator, LAUNCHLAB_AUTHORITY];
  const amountAt = (position: number): bigint => readTokenAccount(balances[position])?.amount ?? 0n;
  const migrated = (curve.supply - curve.tokensForSale - curve.vested) * curve.target;
  return pools
    .map((pool, at) => ({
      ...pool,
      marked: openers.includes(pool.opener),
      depth: amountAt(2 * at) * amountAt(2 * at + 1),
    }))
    .filter(({ depth }) => depth > 0n && depth >= migrated / LEAST_DEPTH_DIVISOR)
    .sort((a, b) => Number(b.depth - a.depth));
}

/** The migration names its pool, and is among the last transactions that the curve's vault took part in. */
async function poolInHistory(rpc: Rpc, mint: Address, curve: Curve): Promise<Address[]> {
  const succeeded = (await rpc.signaturesFor(curve.baseVault, SIGNATURES_ASKED)).filter(({ err }) => err === null);
  for (const { signature } of succeeded.slice(0, TRANSACTIONS_READ)) {
    const migration = (await rpc.transaction(signature))?.instructions.find(
      ({ program, data, accounts }) =>
        program === LAUNCHLAB_PROGRAM &&
        hasDiscriminator(data, MIGRATE_TO_CPMM.discriminator) &&
        accounts[MIGRATE_TO_CPMM.mint] === mint,
    );
    const pool = migration?.accounts[MIGRATE_TO_CPMM.pool];
    if (pool) return [pool];
  }
  return [];
}

/**
 * Anyone can open a pool at the usual address, at any price and with a creator's fee, and the migration then goes
 * elsewhere. So that pool must look like the migration's. If it does not, the chain's history is asked, and then a search.
 */
export async function findMigrationPool(
  rpc: Rpc,
  mint: Address,
  named: readonly Address[],
  usual: Address,
): Promise<Candidate | undefined> {
  const read = (account: ChainAccount | null | undefined): PoolAccount | null => readPool(account, mint);
  const known = await readAmong(rpc, [...named, usual], read);
  const certain = known.find(({ address }) => named.includes(address));
  if (certain) return certain;
  const curve = readCurve(await rpc.account(curveOf(mint)));
  if (!curve) return undefined;
  const [atUsual] = await weigh(rpc, curve, known);
  if (atUsual?.marked) return atUsual;

  const inHistory = await poolInHistory(rpc, mint, curve).catch((error: unknown) => {
    if (error instanceof Refusal) return [];
    throw error;
  });
  const [migrated] = await readAmong(rpc, inHistory, read);
  if (migrated) return migrated;

  const [first, second] = pairOf(mint);
  const mints: [number, Address][] = [
    [MINTS_AT[0], first],
    [MINTS_AT[1], second],
  ];
  const deep = await weigh(rpc, curve, (await search(rpc, CPMM_PROGRAM, mints, read)).slice(0, MOST_ACCOUNTS_PER_CALL));
  // A platform may have changed the creator that it records since.
  return deep.find(({ marked }) => marked) ?? deep[0];
}
