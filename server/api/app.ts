import cookie from "@fastify/cookie";
import type { FastifyInstance } from "fastify";
import { authenticate, bearerToken } from "./api";
import { buildHttpServer, type HttpServerOptions } from "./http-server";
import { describeApi, needsSignIn } from "./openapi";
import { openRoutes, userRoutes } from "./routes";
import type { Services } from "./services";
import { addTopics, socketRoutes } from "./socket";

function readJsonBodies(app: FastifyInstance): void {
  const parseJson = app.getDefaultJsonParser("error", "error");
  // Clients often send the JSON content type on a call that has no body.
  app.addContentTypeParser("application/json", { parseAs: "string" }, (request, body, done) => {
    if (body.length === 0) done(null, undefined);
    else void parseJson(request, body.toString(), done);
  });
}

export async function buildApp(services: Services, options: HttpServerOptions): Promise<FastifyInstance> {
  const app = await buildHttpServer(services, options);
  readJsonBodies(app);
  await app.register(cookie);
  await describeApi(app, services);
  addTopics(app, services);

  await app.register(
    async (api) => {
      api.addHook("onRequest", (_, reply, done) => {
        reply.header("cache-control", "no-store");
        done();
      });
      for (const routes of [...openRoutes, socketRoutes]) routes(api, services);
      await api.register((signedIn, _, done) => {
        signedIn.addHook("onRoute", needsSignIn);
        signedIn.addHook("onRequest", (request) => authenticate(request, services, bearerToken(request)));
        for (const routes of userRoutes) routes(signedIn, services);
        done();
      });
    },
    { prefix: "/api" },
  );
  return app;
}
