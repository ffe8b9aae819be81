import type { FastifyInstance } from "fastify";
import { z } from "zod";
import { type Clock, repeat } from "../../protocol/clock";
import { authors } from "./cast";
import type { Ipfs } from "./ipfs";
import type { XNetwork } from "./x-network";

export const X_BEARER_TOKEN = "practice";
const HEARTBEAT_MS = 20_000;
const RULE = { id: "1", tag: "practice", value: authors.map(({ handle }) => `from:${handle}`).join(" OR ") };
const searchSchema = z.object({ max_results: z.coerce.number().catch(10), since_id: z.coerce.bigint().catch(0n) });

/** The net follows its whole cast, whatever rules a client sets. */
export function socialRoutes(app: FastifyInstance, x: XNetwork, ipfs: Ipfs, clock: Clock): void {
  app.addHook("onRequest", async ({ url, headers }, reply) => {
    if (!url.startsWith("/2/") || headers.authorization === `Bearer ${X_BEARER_TOKEN}`) return;
    await reply.code(401).send({ title: "Unauthorized", type: "about:blank", status: 401, detail: "Unauthorized" });
  });

  app.get("/2/tweets/search/stream/rules", () => ({ data: [RULE], meta: { result_count: 1 } }));

  app.get("/2/tweets/search/stream", ({ host }, reply) => {
    const stream = reply.hijack().raw.writeHead(200, { "content-type": "application/json" });
    stream.flushHeaders();
    const stopHeartbeat = repeat(clock, HEARTBEAT_MS, () => void stream.write("\r\n"));
    const stopPosts = x.published.listen((post) => {
      const line = { data: x.data(post), includes: x.includes([post], `http://${host}`), matching_rules: [RULE] };
      stream.write(`${JSON.stringify(line)}\r\n`);
    });
    stream.on("close", () => {
      stopHeartbeat();
      stopPosts();
    });
  });

  app.get("/2/tweets/search/recent", ({ host, query }) => {
    const { max_results: most, since_id: since } = searchSchema.parse(query);
    const posts = x.posts
      .filter(({ id }) => BigInt(id) > since)
      .slice(-most)
      .reverse();
    if (posts.length === 0) return { meta: { result_count: 0 } };
    const data = posts.map((post) => x.data(post));
    return { data, includes: x.includes(posts, `http://${host}`), meta: { result_count: posts.length } };
  });

  app.get<{ Params: { cid: string } }>("/ipfs/:cid", ({ params }, reply) => {
    const file = ipfs.get(params.cid);
    return file ? reply.type(file.type).send(file.body) : reply.code(404).send("no such file");
  });
}
