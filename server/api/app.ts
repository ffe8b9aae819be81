import cookie from "@fastify/cookie";
import staticFiles from "@fastify/static";
import websocket from "@fastify/websocket";
import Fastify, { type FastifyInstance } from "fastify";
import { serializerCompiler, validatorCompiler } from "fastify-type-provider-zod";
import { Refusal } from "../../protocol/errors";
import type { Services } from "../services";
import { authenticate, bearerToken } from "./api";
import { toRefusal } from "./errors";
import { addGuards } from "./guards";
import { openRoutes, userRoutes } from "./routes";
import { socketRoutes } from "./socket";

export interface AppOptions {
  /** The built browser app. Without it, only the API is served. */
  webRoot?: string;
  /** Host names, besides loopback, that this server answers to. */
  ownNames: readonly string[];
}

const MOST_BODY_BYTES = 256 * 1_024;
const MOST_FRAME_BYTES = 64 * 1_024;

function readJsonBodies(app: FastifyInstance): void {
  const parseJson = app.getDefaultJsonParser("error", "error");
  // Clients often send the JSON content type on a call that has no body.
  app.addContentTypeParser("application/json", { parseAs: "string" }, (request, body, done) => {
    if (body.length === 0) done(null, undefined);
    else void parseJson(request, body.toString(), done);
  });
}

export async function buildApp(services: Services, { webRoot, ownNames }: AppOptions): Promise<FastifyInstance> {
  const app = Fastify({ bodyLimit: MOST_BODY_BYTES, forceCloseConnections: true });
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
  await addGuards(app, ownNames);
  await app.register(cookie);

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
