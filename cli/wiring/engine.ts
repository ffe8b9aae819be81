import { version } from "../../package.json";
import type { ServerStatus } from "../../protocol/instance";
import type { Services } from "../../server/services";
import { checkMasterKey } from "../../server/wallets/vault";
import { type AccountParts, wireAccounts } from "./accounts";
import { type ChainParts, wireChain } from "./chain";
import { type MarketParts, wireMarket } from "./market";
import type { Surroundings } from "./surroundings";
import { type TradingParts, wireTrading } from "./trading";

export type Engine = Services &
  Surroundings &
  ChainParts &
  MarketParts &
  AccountParts &
  TradingParts & { stop(): Promise<void> };

/** Builds and starts the whole server, apart from its HTTP face. */
export async function startEngine(surroundings: Surroundings): Promise<Engine> {
  await checkMasterKey(surroundings.db, surroundings.masterKey);
  const withChain = { ...surroundings, ...wireChain(surroundings) };
  const withAccounts = { ...withChain, ...wireMarket(withChain), ...(await wireAccounts(withChain)) };
  const parts = { ...withAccounts, ...(await wireTrading(withAccounts)) };
  const { heartbeat, posts, solPrice } = parts;

  const running = [
    heartbeat,
    parts.watcher,
    parts.blockhashes,
    solPrice,
    parts.prices,
    parts.market,
    posts,
    parts.reconciler,
    parts.balances,
    parts.portfolio,
    parts.confirmer,
    parts.rentRecovery,
  ].map((part) => part.start());

  return {
    ...parts,
    version,
    status: (): ServerStatus => ({
      chain: heartbeat.alive ? "connected" : "connecting",
      posts: posts.state,
      priceAgeMs: heartbeat.ageMs,
      solPriceUsd: solPrice.usd,
    }),
    async stop() {
      for (const stop of running.reverse()) stop();
      await parts.outbox.idle();
    },
  };
}
