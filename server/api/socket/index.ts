import { z } from "zod";
import { type Clock, repeat, together } from "../../../protocol/clock";
import { Refusal } from "../../../protocol/errors";
import { attempt } from "../../log";
import { authenticate, callerOf, type Routes } from "../api";
import { Client } from "./client";
import { Clients } from "./clients";
import { answerFrame } from "./requests";
import type { Handlers } from "./topic";
import { topics } from "./topics";

const FRAMES_PER_SECOND = 500;
const LIVENESS_MS = 30_000;
const querystring = z.object({ token: z.string().default("") });

function frameLimit(clock: Clock): () => void {
  let [second, count] = [0, 0];
  return () => {
    const now = Math.floor(clock.now() / 1_000);
    [second, count] = [now, now === second ? count + 1 : 1];
    if (count > FRAMES_PER_SECOND)
      throw new Refusal("request.tooMany", `More than ${FRAMES_PER_SECOND} messages in a second.`);
  };
}

export const socketRoutes: Routes = (api, services) => {
  const clients = new Clients();
  const running = topics.map((topic) => topic(services, clients));
  const handlers = running.reduce<Handlers>((all, topic) => ({ ...all, ...topic.handlers }), {});
  api.addHook("onClose", together(...running.map(({ stop }) => stop)));

  api.get(
    "/socket",
    {
      websocket: true,
      schema: { querystring },
      preHandler: (request) => authenticate(request, services, request.query.token),
    },
    (socket, request) => {
      const client = new Client(socket, callerOf(request));
      const admit = frameLimit(services.clock);
      let answered = true;
      const stopPinging = repeat(services.clock, LIVENESS_MS, () => {
        if (answered) socket.ping();
        else socket.terminate();
        answered = false;
      });
      clients.add(client);
      socket.on("pong", () => (answered = true));
      socket.on(
        "message",
        (frame: Buffer) => void answerFrame(frame.toString(), client, { handlers, log: services.log }, admit),
      );
      socket.on("close", () => {
        stopPinging();
        clients.remove(client);
      });
      for (const { greet } of running)
        void attempt(
          services.log,
          "greet a client",
          Promise.resolve().then(() => greet?.(client)),
        );
    },
  );
};
