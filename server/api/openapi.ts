import Fastify, { type FastifyInstance, type FastifySchema, type RouteOptions } from "fastify";
import { jsonSchemaTransform } from "fastify-type-provider-zod";
import { z } from "zod";
import { errorBodySchema } from "../../protocol/base/error-body";
import { isOpenToApiKeys } from "./api-key-scope";

interface Route {
  method: string;
  url: string;
  schema: FastifySchema;
}

const bearer = (description: string): { type: "http"; scheme: string; description: string } => ({
  type: "http",
  scheme: "bearer",
  description,
});

const securitySchemes = {
  accessToken: bearer("From a sign-in or GET /api/auth/refresh."),
  apiKey: bearer("An API key, which reads and trades within its caps."),
  metricsToken: bearer("The METRICS_TOKEN setting."),
  socketToken: { type: "apiKey", in: "query", name: "token", description: "An access token or an API key." },
  sessionCookie: {
    type: "apiKey",
    in: "cookie",
    name: "mintwire_live",
    description: "In practice, mintwire_practice.",
  },
  webhookSignature: {
    type: "apiKey",
    in: "header",
    name: "x-mintwire-signature",
    description: "Made with WEBHOOK_SECRET.",
  },
} as const;

const SOCKET: FastifySchema = {
  hide: false,
  description: "A WebSocket. Send {method, data}, and receive {type, data}.",
  security: [{ socketToken: [] }],
  response: { 101: z.undefined().describe("The socket is open.") },
};

const signedIn = new WeakSet<object>();

/** An `onRoute` hook for the scope that checks bearer tokens, so that the description cannot drift from the check. */
export function needsSignIn(route: RouteOptions): void {
  signedIn.add(route);
}

function routesOf(options: RouteOptions): Route[] {
  const { url, schema } = options;
  const methods = [options.method].flat().filter((method) => method !== "HEAD");
  return methods.map((method) => {
    const keys = isOpenToApiKeys({ method, routeOptions: { url } }) ? [{ apiKey: [] }] : [];
    const described: FastifySchema = {
      operationId: `${method.toLowerCase()}${url.slice("/api".length).replace(/\W+(\w)/g, (_, first: string) => first.toUpperCase())}`,
      tags: [url.split("/")[2] ?? ""],
      security: signedIn.has(options) ? [{ accessToken: [] }, ...keys] : [],
      ...schema,
      ...(options.websocket && SOCKET),
    };
    const response = { ...(described.response as object), default: errorBodySchema.describe("A refusal or a fault.") };
    return { method, url, schema: { ...described, response } };
  });
}

/** Built on an app of its own when first asked for, which keeps the generator out of every start-up. */
async function generate(routes: Route[], version: string): Promise<object> {
  const app = Fastify({ exposeHeadRoutes: false });
  app.setValidatorCompiler(() => () => true).setSerializerCompiler(() => String);
  await app.register(import("@fastify/swagger"), {
    openapi: { openapi: "3.1.0", info: { title: "Mintwire", version }, components: { securitySchemes } },
    transform: jsonSchemaTransform,
  });
  for (const route of routes) app.route({ ...route, handler: () => undefined });
  await app.ready();
  return app.swagger();
}

/** Serves an OpenAPI description of every route under /api that is added after it. */
export function describeApi(app: FastifyInstance, { version }: { version: string }): Promise<void> {
  const added: RouteOptions[] = [];
  let description: Promise<string> | undefined;
  app.addHook("onRoute", (route) => {
    if (route.url.startsWith("/api/")) added.push(route);
  });
  const response = { 200: z.record(z.string(), z.unknown()).describe("This description.") };
  app.get("/api/openapi.json", { schema: { response } }, async (_, reply) => {
    description ??= generate(added.flatMap(routesOf), version).then((document) => JSON.stringify(document));
    return reply.type("application/json").send(await description);
  });
  return Promise.resolve();
}
