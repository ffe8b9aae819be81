import { z } from "zod";
import { messageOf, Refusal } from "../../protocol/base/errors";
import type { Address } from "../../protocol/solana/address";
import { ACCOUNT_OPTIONS, type ChainAccount, keyedAccountSchema, type Rpc } from "../chain/rpc";
import type { AccountWatcher } from "../chain/subscriptions/account-watcher";

export type Found<State> = State & { address: Address };
type Reader<State> = (account: ChainAccount | null | undefined) => State | null;

/** The node refused `getProgramAccounts`, as many do. */
export class SearchRefused extends Refusal {}

/** Whether a search failed because no route of ours can reach the coin, and not because the node is down. */
export const meansNoVenue = (error: unknown): boolean =>
  error instanceof SearchRefused || (error instanceof Refusal && error.code === "coin.unsupported");

/** Those of the addresses that `read` accepts, in the same order. */
export async function readAmong<State extends object>(
  rpc: Rpc,
  addresses: readonly Address[],
  read: Reader<State>,
): Promise<Found<State>[]> {
  if (addresses.length === 0) return [];
  const { value } = await rpc.accounts(addresses);
  return addresses.flatMap((address, position) => {
    const state = read(value[position]);
    return state ? [{ ...state, address }] : [];
  });
}

/** A program's accounts that hold the given addresses at the given offsets. Nodes charge dearly for this. */
export async function search<State extends object>(
  rpc: Rpc,
  program: Address,
  holding: [offset: number, address: Address][],
  read: Reader<State>,
): Promise<Found<State>[]> {
  const filters = holding.map(([offset, bytes]) => ({ memcmp: { offset, bytes } }));
  const matches = await rpc
    .call("getProgramAccounts", [program, { ...ACCOUNT_OPTIONS, filters }], z.array(keyedAccountSchema))
    .catch((error: unknown) => {
      throw new SearchRefused(
        "chain.unavailable",
        `Finding this coin's pool needs getProgramAccounts. ${messageOf(error)}`,
      );
    });
  return matches.flatMap(({ pubkey, account }) => {
    const state = read(account);
    return state ? [{ ...state, address: pubkey }] : [];
  });
}

/** Keeps the settings accounts that many pools share current, each from its first use on. */
export function sharedSettings<Settings>(
  watcher: AccountWatcher,
  read: (data: Buffer) => Settings,
): (address: Address) => Promise<{ current: Settings }> {
  const loaders = new Map<Address, () => Promise<{ current: Settings }>>();
  return (address) => {
    const load = loaders.get(address) ?? watcher.keep([address], ([account]) => read(settingsData(account)));
    loaders.set(address, load);
    return load();
  };
}

export function settingsData(account: ChainAccount | null | undefined): Buffer {
  if (!account) throw new Refusal("chain.unavailable", "The Solana node does not have the venue's settings account.");
  return account.data;
}
