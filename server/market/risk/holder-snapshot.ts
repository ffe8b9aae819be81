import { z } from "zod";
import type { Address } from "../../../protocol/solana/address";
import { associatedAccount } from "../../chain/encoding/addresses";
import { atSlot, COMMITMENT, type Rpc } from "../../chain/rpc";
import { readTokenAccount } from "../../chain/tokens";
import { venueOfProgram, venues } from "../../venues";
import { MAYHEM_AGENT } from "../../venues/pump/accounts";
import { type CoinState, wholeTally } from "../coins/coin-state";
import type { Holding } from "./holders";

const largestSchema = atSlot(z.array(z.object({ address: z.string(), amount: z.string() })));

/** A node lists this many of a mint's largest accounts. */
const LISTED = 20;
const INCINERATOR = "1nc1nerator11111111111111111111111111111111";
const RAYDIUM_V4_CUSTODIAN = "5Q544fKrFoe6tsEbD7S8EmxGTJYAKtTVhAW5Q5pge4j1";
const NOT_HOLDERS = new Set([
  INCINERATOR,
  MAYHEM_AGENT,
  RAYDIUM_V4_CUSTODIAN,
  ...venues.flatMap(({ custodian }) => custodian ?? []),
]);

/** Reads a coin's largest accounts, which also show transfers, and corrects what its trades had suggested. */
export async function takeHolderSnapshot(coin: CoinState, rpc: Rpc): Promise<void> {
  const { mint, creator, tally } = coin;
  const { value: largest } = await rpc.call(
    "getTokenLargestAccounts",
    [mint, { commitment: COMMITMENT }],
    largestSchema,
  );
  if (largest.length === 0) return;
  const { slot, value: accounts } = await rpc.accounts(largest.map(({ address }) => address));
  const listed = accounts.flatMap((account) => readTokenAccount(account) ?? []);
  const balances = new Map<Address, number>();
  for (const { owner, amount } of listed) balances.set(owner, (balances.get(owner) ?? 0) + Number(amount));

  // The creator matters however little it holds, and a supposed top holder may have sent its tokens away.
  const supposed = [creator ?? [], tally?.holders.largest(LISTED).map(({ address }) => address) ?? []].flat();
  const absent = [...new Set(supposed)].filter((owner) => !balances.has(owner));
  const program = listed[0]?.program ?? "";
  const owners = [...balances.keys()];
  const second = await rpc.accounts([...owners, ...absent.map((owner) => associatedAccount(owner, mint, program))]);

  const isPool = (owner: Address, at: number): boolean =>
    NOT_HOLDERS.has(owner) || coin.pools.includes(owner) || venueOfProgram(second.value[at]?.owner ?? "") !== undefined;
  const present = owners
    .filter((owner, at) => !isPool(owner, at))
    .map((address): Holding => ({ address, balance: balances.get(address) ?? 0 }));
  const others = absent.map((address, at): Holding => {
    return { address, balance: Number(readTokenAccount(second.value[owners.length + at])?.amount ?? 0n) };
  });
  for (const holding of present) coin.tally?.holders.correct(holding, slot);
  for (const holding of others) coin.tally?.holders.correct(holding, second.slot);
  if (wholeTally(coin)) return;
  coin.holderSnapshot = {
    holdings: [...present, ...others].sort((a, b) => b.balance - a.balance),
    whole: largest.length < LISTED || largest.some(({ amount }) => amount === "0"),
  };
}
