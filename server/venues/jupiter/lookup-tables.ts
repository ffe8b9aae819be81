import { AddressLookupTableAccount } from "@solana/web3.js";
import { keyOf } from "../../chain/encoding/addresses";
import type { Rpc } from "../../chain/rpc";
import type { Build } from "./client";
import { unsafe } from "./unsafe";

const LOOKUP_TABLE_PROGRAM = "AddressLookupTab1e1111111111111111111111111";
const MOST_TABLES = 16;

/** Reads them from the node. If Jupiter misstated their contents, the swap could use unchecked accounts. */
export async function loadTables(rpc: Rpc, build: Build): Promise<AddressLookupTableAccount[]> {
  const addresses = Object.keys(build.addressesByLookupTableAddress ?? {});
  if (addresses.length > MOST_TABLES) throw unsafe(`it names ${addresses.length} lookup tables`);
  if (addresses.length === 0) return [];
  const { value: accounts } = await rpc.accounts(addresses);
  return addresses.map((address, index) => {
    const account = accounts[index];
    if (account?.owner !== LOOKUP_TABLE_PROGRAM) throw unsafe(`${address} is not a lookup table`);
    return new AddressLookupTableAccount({
      key: keyOf(address),
      state: AddressLookupTableAccount.deserialize(account.data),
    });
  });
}
