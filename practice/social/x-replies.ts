import type { FastifyReply } from "fastify";
import { z } from "zod";
import { type Cancel, type Clock, repeat, together } from "../../protocol/base/clock";
import type { MadeUpPost } from "./x-network";

const HEARTBEAT_MS = 20_000;
const pageSchema = z.object({
  max_results: z.coerce.number().int().min(1).max(1_000).default(100),
  pagination_token: z.coerce.number().int().min(0).default(0),
});

/** A list in a query, of which X takes 100 at most. */
export const hundred = z
  .string()
  .transform((text) => text.split(","))
  .pipe(z.array(z.string()).max(100));

export const unlessEmpty = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);

/** X leaves out `data` when a list is empty. */
export function pageOf(items: object[], query: unknown): { data?: object[]; meta: object } {
  const { max_results: size, pagination_token: from } = pageSchema.parse(query);
  const page = items.slice(from, from + size);
  const next_token = from + size < items.length ? String(from + size) : undefined;
  return { data: unlessEmpty(page), meta: { result_count: page.length, next_token } };
}

export function openStream(reply: FastifyReply, clock: Clock, listen: (send: (line: object) => void) => Cancel): void {
  const stream = reply.hijack().raw.writeHead(200, { "content-type": "application/json" });
  stream.flushHeaders();
  const stopHeartbeat = repeat(clock, HEARTBEAT_MS, () => void stream.write("\r\n"));
  const stopLines = listen((line) => stream.write(`${JSON.stringify(line)}\r\n`));
  stream.on("close", together(stopHeartbeat, stopLines));
}

/** Of X's query language, the net knows only `from:` terms joined by OR. */
export function matches(query: string, { author }: MadeUpPost): boolean {
  const names = [...query.toLowerCase().matchAll(/from:(\w+)/g)].map(([, name]) => name);
  return names.includes(author.id) || names.includes(author.handle.toLowerCase());
}
