import { AccountWatcher } from "../../server/chain/account-watcher";
import { Blockhashes } from "../../server/chain/blockhashes";
import { Heartbeat } from "../../server/chain/heartbeat";
import type { ChainParts } from "../../server/chain/parts";
import { Rent } from "../../server/chain/rent";
import { Rpc } from "../../server/chain/rpc";
import { SolPrice } from "../../server/chain/sol-price";
import type { Given, Wired } from "./surroundings";

export function wireChain({ transport, subscriptions, clock, log }: Given): Wired<ChainParts> {
  const rpc = new Rpc(transport);
  const heartbeat = new Heartbeat(subscriptions, clock);
  const watcher = new AccountWatcher(rpc, subscriptions, heartbeat, clock, log);
  const [blockhashes, solPrice] = [new Blockhashes(rpc, clock, log), new SolPrice(watcher, clock)];
  return {
    parts: { rpc, heartbeat, watcher, blockhashes, solPrice, rent: new Rent(rpc) },
    running: [heartbeat, watcher, blockhashes, solPrice],
  };
}
