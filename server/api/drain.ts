import { once } from "node:events";
import { setImmediate as nextTurn, setTimeout as pause } from "node:timers/promises";
import type { FastifyInstance } from "fastify";
import type { WebSocket } from "ws";
import { Refusal } from "../../protocol/base/errors";

const MOST_WAIT_MS = { work: 5_000, sockets: 1_000 };
const GOING_AWAY = 1001;
const SHUTTING_DOWN = "The server is shutting down.";

const within = (mostMs: number, work: Promise<unknown>[]): Promise<unknown> =>
  Promise.race([Promise.allSettled(work), pause(mostMs, undefined, { ref: false })]);

function sayGoodbye(socket: WebSocket): Promise<unknown> {
  socket.close(GOING_AWAY, SHUTTING_DOWN);
  return once(socket, "close");
}

/**
 * When the app closes, new requests are refused, writes under way get their answers, and then sockets are closed. Call
 * this before registering the socket plugin, whose own hook cuts off any socket that is left.
 */
export function drainOnClose(app: FastifyInstance, finishOrders?: () => Promise<void>): void {
  const writes = new Set<Promise<unknown>>();
  let closing = false;

  app.addHook("onRequest", ({ method, headers, socket }, { raw }, done) => {
    if (closing) {
      // The socket plugin never sees this request, and nothing else closes an upgrade. It would hold the server open.
      if (headers.upgrade) raw.once("finish", () => socket.destroy());
      throw new Refusal("service.unavailable", SHUTTING_DOWN);
    }
    if (method !== "GET" && method !== "HEAD") {
      const answered: Promise<unknown> = new Promise((resolve) => raw.once("close", resolve)).then(() =>
        writes.delete(answered),
      );
      writes.add(answered);
    }
    done();
  });

  app.addHook("preClose", async () => {
    closing = true;
    await within(MOST_WAIT_MS.work, [...writes, Promise.resolve(finishOrders?.())]);
    // An order's answer goes out just after it is stored.
    await nextTurn();
    await within(MOST_WAIT_MS.sockets, [...app.websocketServer.clients].map(sayGoodbye));
  });
}
