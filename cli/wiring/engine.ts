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
import { wireDevelopers } from "./developers";
import { wireExecution } from "./execution";
import { wireFollowed } from "./followed";
import { wireFollowers } from "./followers";
import { wireInbox } from "./inbox";
import type { Given, Infrastructure, Wired } from "./infrastructure";
import { wireJournal } from "./journal";
import { wireMarket } from "./market";
import { wireMedia } from "./media";
import { wireDisk, wireOperations } from "./operations";
import { wirePosts } from "./posts";
import { wireResearch } from "./research";
import { wireTrading } from "./trading";
import { wireTransfers } from "./transfers";
import { wireVenues } from "./venues";
import { wireWallets } from "./wallets";

export type Engine = Services & Infrastructure & { stop(): Promise<void> };

type Areas = Omit<Services, "status"> & Infrastructure;

/** Builds each area from those above it. The type of each `wire` function names the parts that it needs. */
async function wireAreas(infrastructure: Infrastructure): Promise<Wired<Areas>> {
  const running: Wired<unknown>["running"] = [];
  function add<Parts>(area: Wired<Parts>): Parts {
    running.push(...area.running);
    return area.parts;
  }

  const basics: Given = { ...withServiceHealth(infrastructure), version, notices: new Signal(), changes: new Signal() };
  const budget = add(await wireBudget(basics));
  const chain = add(wireChain({ ...basics, ...budget }));
  // Order matters: the budget and the chain replace the plain transports and subscriptions with their own.
  const base = { ...basics, ...budget, ...chain };

  const venues = add(wireVenues(base));
  const media = add(wireMedia(base));
  const followers = add(await wireFollowers(base));
  const posts = add(await wirePosts({ ...base, ...media, ...followers }));
  const market = add(wireMarket({ ...base, ...venues, ...media, ...posts }));
  const followed = add(await wireFollowed({ ...base, ...market }));
  const marketSide = { ...venues, ...media, ...followers, ...posts, ...market, ...followed };

  const wallets = add(await wireWallets(base));
  const billing = add(await wireBilling({ ...base, ...wallets }));
  const accounts = add(wireAccounts({ ...base, ...posts, ...wallets, ...billing }));
  const userSide = { ...wallets, ...billing, ...accounts };

  const disk = add(wireDisk(base));
  const execution = add(await wireExecution({ ...base, ...marketSide, ...userSide }));
  const exitIndex = add(wireExitIndex(base));
  const orders = add(await wireTrading({ ...base, ...marketSide, ...userSide, ...disk, ...execution, ...exitIndex }));
  const trading = { ...execution, ...exitIndex, ...orders };

  const transfers = add(wireTransfers({ ...base, ...userSide, ...trading }));
  const inbox = add(wireInbox({ ...base, ...wallets, ...trading }));
  const alerts = add(wireAlerts({ ...base, ...posts, ...accounts, ...inbox }));
  const automation = add(await wireAutomation({ ...base, ...marketSide, ...userSide, ...trading }));
  const journal = add(await wireJournal({ ...base, ...venues, ...wallets, ...execution }));
  const research = add(
    wireResearch({ ...base, ...marketSide, ...userSide, ...disk, ...trading, ...automation, ...journal }),
  );
  const operations = add(wireOperations({ ...base, ...posts, ...accounts, ...disk, ...trading }));
  const developers = add(wireDevelopers({ ...base, ...market, ...disk, ...execution }));
  const services = { ...developers, ...transfers, ...inbox, ...alerts, ...automation, ...journal, ...operations };

  return { parts: { ...base, ...marketSide, ...userSide, ...trading, ...services, ...research }, running };
}

/** Builds and starts the whole server, apart from its HTTP API. */
export async function startEngine(infrastructure: Infrastructure): Promise<Engine> {
  await checkMasterKey(infrastructure.db, infrastructure.masterKey);
  const { parts, running } = await wireAreas(infrastructure);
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
      await parts.tradedPosts.idle();
      await parts.tripRecords.idle();
      await parts.recorder.save();
      if (!wasRunning) return;
      await attempt(log, "save the node's usage", nodeBudget.save());
      await attempt(log, "store launches", parts.launchRecorder.save());
    },
  };
}
