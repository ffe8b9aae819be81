import type { Address } from "../../../protocol/solana/address";
import { WRAPPED_SOL } from "../../../protocol/solana/programs";
import { keyOf } from "../../chain/encoding/addresses";
import type { Rpc } from "../../chain/rpc";
import { readAmong } from "../find-accounts";
import { loadDbc } from "./sdk";

// Some nodes allow no getProgramAccounts. A held coin must still be found there, or it could not be sold.

const SIGNATURES_ASKED = 25;
const TRANSACTIONS_READ = 5;

/** The accounts of the latest call to the program that concerned this coin. Its curve is among them. */
export async function accountsInHistory(rpc: Rpc, program: Address, mint: Address): Promise<Address[]> {
  const succeeded = (await rpc.signaturesFor(mint, SIGNATURES_ASKED)).filter(({ err }) => err === null);
  for (const { signature } of succeeded.slice(0, TRANSACTIONS_READ)) {
    const transaction = await rpc.transaction(signature);
    const call = transaction?.instructions.find((one) => one.program === program && one.accounts.includes(mint));
    if (call) return call.accounts;
  }
  return [];
}

/** A graduated coin's pool is under one of a few configs, whatever its curve was. */
export async function graduatedPoolOf(rpc: Rpc, mint: Address): Promise<Address | undefined> {
  const { sdk } = loadDbc();
  const candidates = sdk.DAMM_V2_MIGRATION_FEE_ADDRESS.map((config) =>
    sdk.deriveDammV2PoolAddress(config, keyOf(mint), keyOf(WRAPPED_SOL)).toBase58(),
  );
  const program = sdk.DAMM_V2_PROGRAM_ID.toBase58();
  const [pool] = await readAmong(rpc, candidates, (account) => (account?.owner === program ? account : null));
  return pool?.address;
}
