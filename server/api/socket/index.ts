import type { FastifyInstance } from "fastify";
import { type Clock, together } from "../../../protocol/base/clock";
import { Refusal } from "../../../protocol/base/errors";
import type { Caller } from "../../accounts/caller";
import { attempt } from "../../base/log";
import { authenticate, callerOf, type Routes } from "../api";
import type { Services } from "../services";
import { Client } from "./client";
import { Clients } from "./clients";
import { type SocketHandler, holdSocket, type Peer, socketQuery } from "./held-socket";
import { answerFrame } from "./requests";
import type { Handlers } from "./topic";
import { topics } from "./topics";

declare module "fastify" {
  interface FastifyInstance {
    /** Starts serving a socket, whichever process holds it. */
    attachSocket(caller: Caller, peer: Peer): SocketHandler;
    socketCount(): number;
  }
}

const FRAMES_PER_SECOND = 500;

function frameLimit(clock: Clock): () => void {
  let second = 0;
  let count = 0;
  return () => {
    const now = Math.floor(clock.monotonic() / 1_000);
    [second, count] = [now, now === second ? count + 1 : 1];
    if (count > FRAMES_PER_SECOND)
      throw new Refusal("request.tooMany", `More than ${FRAMES_PER_SECOND} messages in a second.`);
  };
}

export function addTopics(app: FastifyInstance, services: Services): void {
  const { clock, log } = services;
  const clients = new Clients();
  const running = topics.map((topic) => topic(services, clients));
  const handlers = running.reduce<Handlers>((all, topic) => ({ ...all, ...topic.handlers }), {});
  app.addHook("onClose", together(...running.map(({ stop }) => stop)));

  app.decorate("socketCount", () => clients.all.size);
  app.decorate("attachSocket", (caller: Caller, peer: Peer): SocketHandler => {
    const client = new Client(peer, caller);
    const admit = frameLimit(clock);
    clients.add(client);
    for (const { greet } of running)
      void attempt(
        log,
        "greet a client",
        Promise.resolve().then(() => greet?.(client)),
      );
    return {
      receive: (frame) => void answerFrame(frame, client, { handlers, log }, admit),
      end: () => clients.remove(client),
    };
  });
}

export const socketRoutes: Routes = (api, services) => {
  api.get(
    "/socket",
    {
      websocket: true,
      schema: { querystring: socketQuery },
      preHandler: (request) => authenticate(request, services, request.query.token),
    },
    (socket, request) => holdSocket(socket, services, (peer) => api.attachSocket(callerOf(request), peer)),
  );
};
