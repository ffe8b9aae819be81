import type { FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import type { ZodTypeProvider } from "fastify-type-provider-zod";
import type { Clock } from "../../protocol/base/clock";
import { Refusal } from "../../protocol/base/errors";
import { buildHttpServer, type HttpServerOptions } from "../api/http-server";
import { securityHeaders } from "../api/security-headers";
import { holdSocket, socketQuery } from "../api/socket/held-socket";
import type { Log } from "../base/log";
import type { Bus } from "./bus";
import { EngineLink } from "./engine-link";
import type { HttpReply } from "./messages";
import { sealedOnly } from "./sealed-only";

interface Parts {
  bus: Bus;
  publicUrl: URL | undefined;
  clock: Clock;
  log: Log;
}

/** These describe one connection, and mean nothing on the next. */
const HOP_BY_HOP = new Set(["connection", "keep-alive", "transfer-encoding", "upgrade", "expect"]);

const endToEnd = <Headers extends object>(headers: Headers): Headers =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => !HOP_BY_HOP.has(name))) as Headers;

const answer = (reply: FastifyReply, { status, headers, body }: HttpReply): FastifyReply =>
  reply
    .code(status)
    .headers(endToEnd(headers))
    .send(body.length > 0 ? body : undefined);

/**
 * A whole API process: it serves the browser app, checks requests and holds sockets. The rest is forwarded to the
 * engine.
 */
export async function buildRelay(
  { bus, publicUrl, clock, log }: Parts,
  { plainKeys, ...options }: HttpServerOptions & { plainKeys: boolean },
): Promise<FastifyInstance> {
  const link = new EngineLink(bus, clock, log);
  const app = await buildHttpServer({ publicUrl, clock, log, telegram: { method: null } }, options);
  app.addHook("onRequest", ({ url }, reply, done) => {
    if (url.startsWith("/api/")) reply.header("cache-control", "no-store");
    else if (link.telegram) reply.helmet(securityHeaders(link.telegram, publicUrl));
    done();
  });
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("*", { parseAs: "buffer" }, (_, body, done) => done(null, body));

  async function forward(request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> {
    const { method, url, headers, socket } = request;
    const [path = ""] = url.split("?");
    // The engine would resolve "x/../wallets" to a route other than the one that was checked here.
    if (new URL(path, "http://relay").pathname !== path)
      throw new Refusal("route.unknown", `There is no route ${method} ${path}.`);
    // With no address, the caller would be mistaken for one on this machine.
    const { remoteAddress = "0.0.0.0" } = socket;
    const relayed = { method, url, headers: endToEnd(headers), remoteAddress, payload: request.body as Buffer };
    return answer(reply, await link.ask({ kind: "http", request: relayed }));
  }
  app.all("/api/*", forward);
  for (const [path, check] of plainKeys ? [] : Object.entries(sealedOnly)) {
    app.post(path, (request, reply) => {
      check(request.body as Buffer | undefined);
      return forward(request, reply);
    });
  }

  const admitted = new WeakMap<FastifyRequest, number>();
  app.withTypeProvider<ZodTypeProvider>().get(
    "/api/socket",
    {
      websocket: true,
      schema: { querystring: socketQuery },
      async preHandler(request, reply) {
        const socket = link.nextId();
        const verdict = await link.ask({ kind: "admit", socket, token: request.query.token });
        if (verdict.status !== 101) return answer(reply, verdict);
        admitted.set(request, socket);
        return undefined;
      },
    },
    (socket, request) =>
      holdSocket(socket, { clock, log }, (peer) => link.attachSocket(admitted.get(request) ?? 0, peer)),
  );
  app.addHook("onClose", link.start());
  return app;
}
