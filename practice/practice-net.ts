import type { AddressInfo } from "node:net";
import websocket from "@fastify/websocket";
import Fastify, { type FastifyInstance } from "fastify";
import { ZodError } from "zod";
import { describeIssues, messageOf } from "../protocol/base/errors";
import { DrillError, type Drills, drillSchemas } from "./drills";
import { jupiterRoutes } from "./jupiter/routes";
import { JupiterStandIn } from "./jupiter/stand-in";
import { BlockEngine, jitoRoutes } from "./rpc/jito";
import { type Conditions, PracticeNode } from "./rpc/node";
import { rpcRoutes } from "./rpc/routes";
import { WorldFile } from "./saved-world";
import { authors, blueskyAuthors } from "./social/cast";
import { socialRoutes, X_BEARER_TOKEN } from "./social/routes";
import { World, type WorldOptions } from "./world";

export interface PracticeNetOptions extends Omit<WorldOptions, "saved"> {
  port: number;
  /** Without one, the net forgets everything when it stops. */
  stateFile?: string;
  /** Whose limits the node has. Without one it has none. */
  provider?: Conditions["provider"];
}

export interface PracticeNet {
  url: string;
  world: World;
  node: PracticeNode;
  /** The settings that point a server at this net. */
  env: Record<string, string>;
  close(): Promise<void>;
}

function noSchemas(): never {
  throw new Error("The practice net's routes take no JSON Schema");
}
/** These keep Fastify from loading its own, which would slow every start. */
const NO_COMPILERS = { buildValidator: noSchemas, buildSerializer: noSchemas };

export function settingsFor(url: string): Record<string, string> {
  return {
    SOLANA_RPC_URL: url,
    SOLANA_WS_URL: url.replace("http", "ws"),
    X_API_URL: url,
    X_BEARER_TOKEN,
    BLUESKY_JETSTREAM_URL: `${url.replace("http", "ws")}/subscribe`,
    BLUESKY_API_URL: url,
    WATCHED_ACCOUNTS: [...authors, ...blueskyAuthors].map(({ handle }) => handle).join(),
    // Practice costs nothing, so the cap is set where a day's use cannot reach it.
    X_DAILY_CAP_USD: "1000",
    TELEGRAM_API_URL: url,
    IPFS_GATEWAYS: url,
    JITO_URL: url,
    JITO_TIP_URL: url,
    JUPITER_URL: url,
    JUPITER_REQUESTS_PER_MINUTE: "600",
  };
}

function drillRoutes(app: FastifyInstance, drills: Drills): void {
  app.get("/drill/env", ({ host }) => settingsFor(`http://${host}`));
  app.post("/drill/post", ({ body }) => drills.post(drillSchemas.post.parse(body)));
  app.post("/drill/delete", ({ body }) => drills.delete(drillSchemas.delete.parse(body)));
  app.post("/drill/launch", ({ body }) => drills.launch(drillSchemas.launch.parse(body)));
  app.post("/drill/move", ({ body }) => drills.move(drillSchemas.move.parse(body)));
  app.post("/drill/rug", ({ body }) => drills.rug(drillSchemas.rug.parse(body)));
  app.post("/drill/graduate", ({ body }) => drills.graduate(drillSchemas.graduate.parse(body)));
  app.post("/drill/drain", ({ body }) => drills.drain(drillSchemas.drain.parse(body)));
  app.post("/drill/trade", ({ body }) => drills.trade(drillSchemas.trade.parse(body)));
}

function statusOf(error: unknown): number {
  if (error instanceof ZodError) return 400;
  return error instanceof DrillError ? error.status : ((error as { statusCode?: number }).statusCode ?? 500);
}

/**
 * Serves on loopback only. `onListening` is called before the opening history is played, so that a server can start
 * meanwhile; its first requests wait in the socket's queue.
 */
export async function startPracticeNet(
  { port, stateFile, provider, ...options }: PracticeNetOptions,
  onListening?: (env: Record<string, string>) => Promise<void>,
): Promise<PracticeNet> {
  const file = stateFile === undefined ? undefined : new WorldFile(stateFile);
  const world = new World({ ...options, saved: file?.load() });
  file?.follow(world);

  const app = Fastify({ forceCloseConnections: true, schemaController: { compilersFactory: NO_COMPILERS } });
  // Scripts often leave out the content type.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("*", { parseAs: "string" }, app.getDefaultJsonParser("remove", "remove"));
  app.setErrorHandler((error, _, reply) => {
    const status = statusOf(error);
    const text = error instanceof ZodError ? describeIssues(error.issues) : messageOf(error);
    return reply.code(status).send({ error: text, code: status === 409 ? "drill.impossible" : "drill.invalid" });
  });
  await app.register(websocket);
  const node = new PracticeNode(world.chain, options.clock, { provider });
  rpcRoutes(app, node);
  jitoRoutes(app, new BlockEngine(world.chain, options.clock));
  jupiterRoutes(app, new JupiterStandIn(world.chain));
  socialRoutes(app, world, options.clock);
  drillRoutes(app, world.drills);
  await app.listen({ host: "127.0.0.1", port });

  const url = `http://127.0.0.1:${(app.server.address() as AddressInfo).port}`;
  const env = settingsFor(url);
  await onListening?.(env);
  const stopBlocks = world.start();
  return {
    url,
    world,
    node,
    env,
    async close() {
      stopBlocks();
      for (const client of app.websocketServer.clients) client.terminate();
      await app.close();
      file?.close();
    },
  };
}
