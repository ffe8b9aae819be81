import type { FastifyInstance } from "fastify";
import type { Clock } from "../../protocol/base/clock";
import type { BlueskyNetwork } from "./bluesky-network";
import { blueskyRoutes } from "./bluesky-routes";
import type { Ipfs } from "./ipfs";
import { activityRoutes } from "./x-activity-routes";
import { lookupRoutes } from "./x-lookup-routes";
import type { XNetwork } from "./x-network";
import { filteredStreamRoutes } from "./x-stream-routes";

export const X_BEARER_TOKEN = "practice-net-token";

export function socialRoutes(
  app: FastifyInstance,
  { x, bluesky, ipfs }: { x: XNetwork; bluesky: BlueskyNetwork; ipfs: Ipfs },
  clock: Clock,
): void {
  app.addHook("onRequest", async ({ url, headers }, reply) => {
    if (!url.startsWith("/2/") || headers.authorization === `Bearer ${X_BEARER_TOKEN}`) return;
    await reply.code(401).send({ title: "Unauthorized", type: "about:blank", status: 401, detail: "Unauthorized" });
  });
  filteredStreamRoutes(app, x, clock);
  activityRoutes(app, x, clock);
  lookupRoutes(app, x);
  blueskyRoutes(app, bluesky, ipfs, clock);

  app.get<{ Params: { cid: string } }>("/ipfs/:cid", ({ params }, reply) => {
    const file = ipfs.get(params.cid);
    return file ? reply.type(file.type).send(file.body) : reply.code(404).send("no such file");
  });
}
