import { version } from "../../package.json";
import { Signal } from "../../protocol/base/signal";
import type { ServerStatus } from "../../protocol/instance/instance";
import type { Services } from "../../server/api/services";
import { attempt } from "../../server/base/log";
import { withServiceHealth } from "../../server/operations/watched-clients";
import { checkMasterKey } from "../../server/wallets/vault";
import { wireAccounts } from "./accounts";
import { wireAlerts } from "./alerts";
import { wireAutomation, wireExitIndex } from "./automation";
import { wireBilling } from "./billing";
import { wireBudget } from "./budget";
import { wireChain } from "./chain";
import { wireExecution } from "./execution";
import { wireFollowers } from "./followers";
import { wireInbox } from "./inbox";
import type { Given, Infrastructure, Wired } from "./infrastructure";
import { wireMarket } from "./market";
import { wireMedia } from "./media";
import { wireDisk, wireOperations } from "./operations";
import { wirePosts } from "./posts";
import { wireTrading } from "./trading";
import { wireTransfers } from "./transfers";
import { wireVenues } from "./venues";
import { wireWallets } from "./wallets";

export type Engine = Services & Infrastructure & { stop(): Promise<void> };

/** Builds and starts the whole server, apart from its HTTP face. Each area may use those above it. */
export async function startEngine(infrastructure: Infrastructure): Promise<Engine> {
  await checkMasterKey(infrastructure.db, infrastructure.masterKey);
  const running: Wired<unknown>["running"] = [];
  async function add<Earlier, Parts>(
    earlier: Earlier,
    wire: (given: Earlier) => Wired<Parts> | Promise<Wired<Parts>>,
  ): Promise<Earlier & Parts> {
    const wired = await wire(earlier);
    running.push(...wired.running);
    return { ...earlier, ...wired.parts };
  }

  const basics: Given = { ...withServiceHealth(infrastructure), version, notices: new Signal(), changes: new Signal() };
  const parts = await add(basics, wireBudget)
    .then((earlier) => add(earlier, wireChain))
    .then((earlier) => add(earlier, wireVenues))
    .then((earlier) => add(earlier, wireMedia))
    .then((earlier) => add(earlier, wireFollowers))
    .then((earlier) => add(earlier, wirePosts))
    .then((earlier) => add(earlier, wireMarket))
    .then((earlier) => add(earlier, wireWallets))
    .then((earlier) => add(earlier, wireBilling))
    .then((earlier) => add(earlier, wireAccounts))
    .then((earlier) => add(earlier, wireDisk))
    .then((earlier) => add(earlier, wireExecution))
    .then((earlier) => add(earlier, wireExitIndex))
    .then((earlier) => add(earlier, wireTrading))
    .then((earlier) => add(earlier, wireTransfers))
    .then((earlier) => add(earlier, wireInbox))
    .then((earlier) => add(earlier, wireAlerts))
    .then((earlier) => add(earlier, wireAutomation))
    .then((earlier) => add(earlier, wireOperations));
  const stops = running.map((part) => part.start());

  const { heartbeat, posts, solPrice, outbox, inbox, nodeBudget, log } = parts;
  return {
    ...parts,
    status: (): ServerStatus => ({
      chain: heartbeat.alive ? "connected" : "connecting",
      posts: posts.state,
      priceAgeMs: heartbeat.ageMs,
      solPriceUsd: solPrice.usd,
      marketGapAt: parts.market.recentGapAt,
      nodeBudget: nodeBudget.status(),
      nodeFaults: parts.nodeFaults.current(),
    }),
    async stop() {
      const wasRunning = stops.length > 0;
      for (const stop of stops.splice(0).reverse()) stop();
      await outbox.idle();
      await inbox.idle();
      if (wasRunning) await attempt(log, "save the node's usage", nodeBudget.save());
    },
  };
}
