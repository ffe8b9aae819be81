import { AccountWatcher } from "../../server/chain/account-watcher";
import { Blockhashes } from "../../server/chain/blockhashes";
import { FeeMarket } from "../../server/chain/fee-market";
import { Heartbeat } from "../../server/chain/heartbeat";
import { Jito } from "../../server/chain/jito";
import { Nodes } from "../../server/chain/nodes";
import type { ChainParts } from "../../server/chain/parts";
import { Rent } from "../../server/chain/rent";
import { Rpc } from "../../server/chain/rpc";
import { SolPrice } from "../../server/chain/sol-price";
import type { Given, Wired } from "./surroundings";

export function wireChain({ transports, jitoTransport, subscriptions, clock, log }: Given): Wired<ChainParts> {
  const heartbeat = new Heartbeat(subscriptions, clock);
  const nodes = new Nodes(transports, clock, () => heartbeat.slot);
  const rpc = new Rpc(nodes.call, nodes.each());
  const [jito, feeMarket] = [new Jito(jitoTransport, clock, log), new FeeMarket(rpc, jitoTransport, clock, log)];
  const watcher = new AccountWatcher(rpc, subscriptions, heartbeat, clock, log);
  const [blockhashes, solPrice] = [
    new Blockhashes(rpc, clock, log, () => heartbeat.slot),
    new SolPrice(watcher, clock),
  ];
  return {
    parts: {
      rpc,
      transport: nodes.call,
      heartbeat,
      watcher,
      blockhashes,
      solPrice,
      jito,
      feeMarket,
      rent: new Rent(rpc),
    },
    running: [heartbeat, watcher, blockhashes, solPrice, jito, feeMarket],
  };
}
