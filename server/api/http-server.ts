import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import rateLimit from "@fastify/rate-limit";
import staticFiles from "@fastify/static";
import websocket from "@fastify/websocket";
import Fastify, { type FastifyInstance, type RouteOptions } from "fastify";
import { serializerCompiler, validatorCompiler } from "fastify-type-provider-zod";
import type { Clock } from "../../protocol/base/clock";
import { Refusal } from "../../protocol/base/errors";
import type { Log } from "../base/log";
import { drainOnClose } from "./drain";
import { toRefusal } from "./errors";
import { addGuards, type GuardParts } from "./guards";
import { countsOn, limitRate, MOST_BODY_BYTES, MOST_FRAME_BYTES, REQUESTS_PER_MINUTE } from "./limits";

export interface HttpServerOptions {
  /** The built browser app. Without it, only the API is served. */
  webRoot?: string;
  /** Host names, besides loopback, that this server answers to. An engine leaves this check to its API processes. */
  ownNames: readonly string[] | "checked already";
  /** Hears of each route as it is added. */
  onRoute?: (route: RouteOptions) => void;
  /** Awaited when the server closes. */
  finishOrders?: () => Promise<void>;
}

async function serveFiles(app: FastifyInstance, root: string): Promise<void> {
  await app.register(staticFiles, { root, wildcard: false, preCompressed: true, globIgnore: ["assets/**"] });
  // The hundreds of assets share one route, since a route for each would slow every start.
  const folder = join(root, "assets");
  const assets = new Set(existsSync(folder) ? readdirSync(folder) : []);
  app.get<{ Params: { name: string } }>("/assets/:name", ({ params: { name } }, reply) => {
    if (assets.has(name)) reply.sendFile(`assets/${name}`);
    else reply.callNotFound();
  });
  // An asset's name holds a hash of its contents, so a browser need never ask for it again.
  app.addHook("onSend", ({ url }, reply, payload, done) => {
    if (url.startsWith("/assets/") && reply.statusCode === 200)
      reply.header("cache-control", "public, max-age=31536000, immutable");
    done(null, payload);
  });
}

/** What a whole server and an API process share: request checks, rate limits, error handling and the browser app. */
export async function buildHttpServer(
  parts: GuardParts & { clock: Clock; log: Log },
  { webRoot, ownNames, onRoute, finishOrders }: HttpServerOptions,
): Promise<FastifyInstance> {
  const app = Fastify({
    bodyLimit: MOST_BODY_BYTES,
    forceCloseConnections: true,
    return503OnClosing: false,
    // Only a proxy on a private address is believed about who is calling, and only if the operator has one.
    trustProxy: parts.publicUrl ? "loopback, uniquelocal" : false,
    // Without these, Fastify loads its own compilers of JSON Schema, which no route uses.
    schemaController: {
      compilersFactory: {
        buildValidator: () => validatorCompiler,
        buildSerializer: () => serializerCompiler,
      } as object,
    },
  });
  if (onRoute) app.addHook("onRoute", onRoute);
  app.setValidatorCompiler(validatorCompiler).setSerializerCompiler(serializerCompiler);
  app.setErrorHandler((error, _, reply) => {
    const { status, body } = toRefusal(error, parts.log);
    return reply.code(status).send(body);
  });
  drainOnClose(app, finishOrders);
  await app.register(websocket, {
    options: { maxPayload: MOST_FRAME_BYTES, perMessageDeflate: false },
    preClose(done) {
      for (const client of app.websocketServer.clients) client.terminate();
      app.websocketServer.close(() => done());
    },
  });
  await addGuards(app, parts, ownNames);
  await app.register(rateLimit, { global: false, store: countsOn(parts.clock) });
  app.addHook("onRequest", limitRate(app, REQUESTS_PER_MINUTE, "requests"));

  if (webRoot !== undefined) await serveFiles(app, webRoot);
  app.setNotFoundHandler(({ method, url }, reply) => {
    const [path = ""] = url.split("?");
    const isPage = webRoot !== undefined && method === "GET" && !/^\/(api|assets)(\/|$)/.test(path);
    if (isPage) return reply.sendFile("index.html");
    throw new Refusal("route.unknown", `There is no route ${method} ${path}.`);
  });
  return app;
}
