import { z } from "zod";
import { attempt } from "../../server/base/log";
import { Blockhashes } from "../../server/chain/blockhashes";
import { ChainTip } from "../../server/chain/nodes/chain-tip";
import { COMMITMENTS, MOST_LAG_SLOTS, subscriptionsAt, transportAt } from "../../server/chain/nodes/commitment";
import { NodeFaults, RefusedSubscriptions } from "../../server/chain/nodes/node-faults";
import { Nodes } from "../../server/chain/nodes/nodes";
import type { ChainParts } from "../../server/chain/parts";
import { Rent } from "../../server/chain/rent";
import { COMMITMENT, Rpc } from "../../server/chain/rpc";
import { FeeMarket } from "../../server/chain/senders/fee-market";
import { Jito } from "../../server/chain/senders/jito";
import { SolPrice } from "../../server/chain/sol-price";
import { AccountWatcher } from "../../server/chain/subscriptions/account-watcher";
import { Heartbeat } from "../../server/chain/subscriptions/heartbeat";
import { readSettings } from "../settings/settings";
import type { Given, Wired } from "./infrastructure";

export const commitmentSchema = z.object({
  SOLANA_COMMITMENT: z
    .enum(COMMITMENTS, "must be confirmed or finalized: a processed block can be undone, with the fills booked from it")
    .default(COMMITMENT),
});

export function wireChain(given: Given): Wired<ChainParts> {
  const { jitoTransport, clock, log } = given;
  const commitment = readSettings(commitmentSchema, given.env).SOLANA_COMMITMENT;
  const transports = given.transports.map((transport) => transportAt(commitment, transport));
  const refused = new RefusedSubscriptions();
  const subscriptions = refused.noting(subscriptionsAt(commitment, given.subscriptions));
  const marketSubscriptions = refused.noting(subscriptionsAt(commitment, given.marketSubscriptions));

  const tip = new ChainTip(clock);
  const heartbeat: Heartbeat = new Heartbeat(subscriptions, clock, {
    tip,
    mostLagSlots: MOST_LAG_SLOTS[commitment],
    askSlot: () => attempt(log, "read the chain's slot", rpc.latestBlockhash()),
  });
  const marketHeartbeat = new Heartbeat(marketSubscriptions, clock, { tip });
  const nodes = new Nodes(transports, clock, tip, (slot) => heartbeat.isBehind(slot));
  const rpc = new Rpc(nodes.call, nodes.each(), () => nodes.mostAccounts);

  const watcher = new AccountWatcher(rpc, subscriptions, heartbeat, clock, log);
  const blockhashes = new Blockhashes(rpc, clock, log, () => Math.max(heartbeat.slot ?? 0, tip.expectedSlot ?? 0));
  const rent = new Rent(rpc, log);
  const solPrice = new SolPrice(watcher, clock);
  const jito = new Jito(jitoTransport, clock, log);
  const feeMarket = new FeeMarket(rpc, jitoTransport, clock, log);
  return {
    parts: {
      rpc,
      transport: nodes.callWhenSpare,
      spareRpc: new Rpc(nodes.callWhenSpare, [nodes.callWhenSpare], () => nodes.mostAccounts),
      commitment,
      subscriptions,
      marketSubscriptions,
      heartbeat,
      marketHeartbeat,
      nodeFaults: new NodeFaults({ nodes, refused, heartbeat, marketHeartbeat }),
      watcher,
      blockhashes,
      solPrice,
      jito,
      feeMarket,
      rent,
    },
    running: [nodes, heartbeat, marketHeartbeat, watcher, blockhashes, rent, solPrice, jito, feeMarket],
  };
}
