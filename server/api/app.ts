import cookie from "@fastify/cookie";
import rateLimit from "@fastify/rate-limit";
import staticFiles from "@fastify/static";
import websocket from "@fastify/websocket";
import Fastify, { type FastifyInstance, type RouteOptions } from "fastify";
import { serializerCompiler, validatorCompiler } from "fastify-type-provider-zod";
import { Refusal } from "../../protocol/errors";
import type { Services } from "../services";
import { authenticate, bearerToken } from "./api";
import { toRefusal } from "./errors";
import { addGuards } from "./guards";
import { limitRate, MOST_BODY_BYTES, MOST_FRAME_BYTES, REQUESTS_PER_MINUTE } from "./limits";
import { describeApi } from "./openapi";
import { openRoutes, userRoutes } from "./routes";
import { socketRoutes } from "./socket";

export interface AppOptions {
  /** The built browser app. Without it, only the API is served. */
  webRoot?: string;
  /** Host names, besides loopback, that this server answers to. */
  ownNames: readonly string[];
  /** Hears of each route as it is added. */
  onRoute?: (route: RouteOptions) => void;
}

function readJsonBodies(app: FastifyInstance): void {
  const parseJson = app.getDefaultJsonParser("error", "error");
  // Clients often send the JSON content type on a call that has no body.
  app.addContentTypeParser("application/json", { parseAs: "string" }, (request, body, done) => {
    if (body.length === 0) done(null, undefined);
    else void parseJson(request, body.toString(), done);
  });
}

export async function buildApp(
  services: Services,
  { webRoot, ownNames, onRoute }: AppOptions,
): Promise<FastifyInstance> {
  const app = Fastify({
    bodyLimit: MOST_BODY_BYTES,
    forceCloseConnections: true,
    // Only a proxy on a private address is believed about who is calling, and only if the operator has one.
    trustProxy: services.publicUrl ? "loopback, uniquelocal" : false,
  });
  if (onRoute) app.addHook("onRoute", onRoute);
  app.setValidatorCompiler(validatorCompiler).setSerializerCompiler(serializerCompiler);
  readJsonBodies(app);
  app.setErrorHandler((error, _, reply) => {
    const { status, body } = toRefusal(error, services.log);
    return reply.code(status).send(body);
  });
  await app.register(websocket, {
    options: { maxPayload: MOST_FRAME_BYTES, perMessageDeflate: false },
    preClose(done) {
      for (const client of app.websocketServer.clients) client.terminate();
      app.websocketServer.close(() => done());
    },
  });
  await addGuards(app, services, ownNames);
  await app.register(rateLimit, { global: false });
  app.addHook("onRequest", limitRate(app, REQUESTS_PER_MINUTE, "requests"));
  await app.register(cookie);
  await describeApi(app, services);

  await app.register(
    async (api) => {
      api.addHook("onRequest", (_, reply, done) => {
        reply.header("cache-control", "no-store");
        done();
      });
      for (const routes of [...openRoutes, socketRoutes]) routes(api, services);
      await api.register((signedIn, _, done) => {
        signedIn.addHook("onRequest", (request) => authenticate(request, services, bearerToken(request)));
        for (const routes of userRoutes) routes(signedIn, services);
        done();
      });
    },
    { prefix: "/api" },
  );

  if (webRoot !== undefined) await app.register(staticFiles, { root: webRoot, wildcard: false });
  app.setNotFoundHandler(({ method, url }, reply) => {
    const [path = ""] = url.split("?");
    const isPage = webRoot !== undefined && method === "GET" && !/^\/(api|assets)(\/|$)/.test(path);
    if (isPage) return reply.sendFile("index.html");
    throw new Refusal("route.unknown", `There is no route ${method} ${path}.`);
  });
  return app;
}
