import { Readable } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { FastifyReply } from "fastify";
import { inChunks } from "../base/queues";

const ITEMS_PER_TURN = 500;

async function* jsonOf(items: readonly object[]): AsyncGenerator<string> {
  yield "[";
  for (const [at, chunk] of inChunks(items, ITEMS_PER_TURN).entries()) {
    yield (at > 0 ? "," : "") + JSON.stringify(chunk).slice(1, -1);
    await nextTurn();
  }
  yield "]";
}

/** Sends a JSON array in parts, so that exits can run in between. The route's schema is not applied to it. */
export function sendLongArray(reply: FastifyReply, items: readonly object[]): FastifyReply {
  return reply.type("application/json; charset=utf-8").send(Readable.from(jsonOf(items)));
}
