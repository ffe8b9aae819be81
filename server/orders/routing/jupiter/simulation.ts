import { Refusal } from "../../../../protocol/base/errors";
import type { Address } from "../../../../protocol/solana/address";
import type { ChainAccount, Rpc } from "../../../chain/rpc";
import { simulateUnsigned } from "../../../chain/simulation";
import { readTokenAccount } from "../../../chain/tokens";
import { explainFault } from "../../../venues/faults";
import { unsafe } from "../../../venues/jupiter/unsafe";

export interface AccountChange {
  address: Address;
  before: ChainAccount | null;
  after: ChainAccount | null;
}

const TRIES = 3;

export function isSame(a: ChainAccount | null, b: ChainAccount | null): boolean {
  return a && b ? a.lamports === b.lamports && a.owner === b.owner && a.data.equals(b.data) : a === b;
}

function failure(fault: unknown, logs: string[]): Refusal {
  const { error, code } = explainFault({ fault, logs, instructions: [] });
  return code === "order.priceMoved"
    ? new Refusal(code, error)
    : unsafe(`it fails in simulation. ${error.replace(/\.$/, "")}`);
}

/** Runs an unsigned message on the node, and tells what became of every account that it may write to. */
export async function simulate(
  rpc: Rpc,
  message: Buffer,
  wallet: Address,
  writable: Address[],
): Promise<{ changes: AccountChange[]; units: number | undefined }> {
  let before = await rpc.accounts(writable);
  for (let tries = 0; tries < TRIES; tries++) {
    const { slot, value } = await simulateUnsigned(rpc, message, writable);
    if (value.err !== null) throw failure(value.err, value.logs ?? []);
    if (value.accounts?.length !== writable.length) throw unsafe("the Solana node's simulation shows no balances");
    const changes = writable.map((address, index) => ({
      address,
      before: before.value[index] ?? null,
      after: value.accounts?.[index] ?? null,
    }));
    // Another transaction between the reading and the simulation would be mistaken for an effect of the swap.
    const since = slot === before.slot ? before : await rpc.accounts(writable);
    const unchanged = changes.every(({ address, before: was }, index) => {
      const is = since.value[index] ?? null;
      const ours = address === wallet || [was, is].some((account) => readTokenAccount(account)?.owner === wallet);
      return !ours || isSame(was, is);
    });
    if (unchanged && before.slot <= slot && slot <= since.slot)
      return { changes, units: value.unitsConsumed ?? undefined };
    before = since;
  }
  throw new Refusal("chain.unavailable", "The wallet kept changing while the swap was being checked. Try again.");
}
