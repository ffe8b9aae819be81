import { AccountWatcher } from "../../server/chain/account-watcher";
import { Blockhashes } from "../../server/chain/blockhashes";
import { Heartbeat } from "../../server/chain/heartbeat";
import { Rent } from "../../server/chain/rent";
import { Rpc } from "../../server/chain/rpc";
import { SolPrice } from "../../server/chain/sol-price";
import type { Surroundings } from "./surroundings";

export interface ChainParts {
  rpc: Rpc;
  heartbeat: Heartbeat;
  watcher: AccountWatcher;
  blockhashes: Blockhashes;
  rent: Rent;
  solPrice: SolPrice;
}

export function wireChain({ transport, subscriptions, clock, log }: Surroundings): ChainParts {
  const rpc = new Rpc(transport);
  const heartbeat = new Heartbeat(subscriptions, clock);
  const watcher = new AccountWatcher(rpc, subscriptions, heartbeat, clock, log);
  const blockhashes = new Blockhashes(rpc, clock, log);
  return { rpc, heartbeat, watcher, blockhashes, rent: new Rent(rpc), solPrice: new SolPrice(watcher, clock) };
}
