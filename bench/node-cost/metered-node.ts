import websocket from "@fastify/websocket";
import Fastify from "fastify";
import { derive } from "../../practice/chain/addresses";
import type { Chain } from "../../practice/chain/chain";
import { pump, pumpSwap } from "../../practice/programs/pump/sdk";
import { PracticeNode } from "../../practice/rpc/node";
import { rpcRoutes } from "../../practice/rpc/routes";
import type { UsageReport } from "../../practice/rpc/usage";
import { systemClock } from "../../protocol/base/clock";

const NAMES = new Map([
  [pump.id, "pump"],
  [pumpSwap.id, "PumpSwap"],
  [derive(pump.id, Buffer.from("mint-authority")), "pump's mint authority"],
]);

/** A node over the net's chain for one server alone, with the limits of Helius's $49 plan. */
export async function startMeteredNode(chain: Chain) {
  const node = new PracticeNode(chain, systemClock, { provider: "helius" });
  const app = Fastify({ forceCloseConnections: true });
  await app.register(websocket);
  rpcRoutes(app, node);
  const url = await app.listen({ host: "127.0.0.1", port: 0 });
  return {
    env: { SOLANA_RPC_URL: url, SOLANA_WS_URL: url.replace("http", "ws") },
    usage: () => node.usage.report(),
    close: () => app.close(),
  };
}

/** What has been added to each count, the largest first. Subscriptions to single coins are counted as one. */
export function growth(before: UsageReport, after: UsageReport, what: Exclude<keyof UsageReport, "credits">) {
  const added = new Map<string, number>();
  for (const [name, count] of Object.entries(after[what])) {
    const [method, address] = name.split(" ");
    const group = address ? `${method} on ${NAMES.get(address) ?? "other addresses"}` : name;
    added.set(group, (added.get(group) ?? 0) + count - (before[what][name] ?? 0));
  }
  return [...added].filter(([, count]) => count > 0).sort(([, a], [, b]) => b - a);
}
