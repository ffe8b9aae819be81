import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import type { Post } from "../../protocol/post";
import { retryDelayMs, XFilteredStream } from "../../server/posts/x-filtered-stream";
import { xPost } from "../support/posts";
import { strictLog } from "../support/strict-log";
import { VirtualClock } from "../support/virtual-clock";

const TOKEN = "made-up-bearer-token";
const line = (text: string) => `${JSON.stringify({ data: xPost("ann", text) })}\r\n`;

/** A loopback X. It refuses the stream with each of `statuses` in turn, and then serves it. */
async function startX(statuses: number[] = [], { rules = [] as object[], missed = [] as object[] } = {}) {
  const streams: ServerResponse[] = [];
  const searches: URLSearchParams[] = [];
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url!, "http://127.0.0.1");
    if (request.headers.authorization !== `Bearer ${TOKEN}`) return response.writeHead(401).end();
    if (pathname.endsWith("/rules")) return response.end(JSON.stringify({ data: rules }));
    if (pathname.endsWith("/recent"))
      return (searches.push(searchParams), response.end(JSON.stringify({ data: missed })));
    const status = statuses.shift();
    if (status) return response.writeHead(status).end("{}");
    response.writeHead(200).flushHeaders();
    streams.push(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const clock = new VirtualClock();
  const timers: number[] = [];
  const watchedClock = {
    now: () => clock.now(),
    after: (ms: number, task: () => void) => (timers.push(ms), clock.after(ms, task)),
  };
  const logLines: string[] = [];
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const source = new XFilteredStream({ url, bearerToken: TOKEN }, watchedClock, strictLog(logLines));
  const [live, late]: [Post[], Post[]] = [[], []];
  const stop = source.start((posts, wereMissed) => (wereMissed ? late : live).push(...posts));
  onTestFinished(() => {
    stop();
    server.close().closeAllConnections();
  });
  const outages = () => logLines.map((text) => JSON.parse(text)).filter(({ delayMs }) => delayMs !== undefined);

  async function connection(count: number) {
    await expect.poll(() => [streams.length, source.state]).toEqual([count, "connected"]);
    return streams.at(-1)!;
  }
  /** Waits for the nth outage, and lets its delay pass. */
  async function sitOut(count: number) {
    await expect.poll(() => outages().length).toBe(count);
    expect(source.state).toBe("connecting");
    const outage = outages().at(-1);
    await clock.advance(outage.delayMs);
    return outage;
  }
  return { clock, timers, live, late, searches, logLines, outages, connection, sitOut, stop };
}

test("posts survive chunks that split lines and characters, and a damaged line is skipped", async () => {
  const x = await startX();
  const stream = await x.connection(1);
  for (const byte of Buffer.from(line("otter 🦦 é"))) {
    stream.write(Buffer.of(byte));
    await nextTurn();
  }
  const partial = JSON.stringify({ data: xPost("ann", "three"), errors: [{ title: "Not Found Error" }] });
  stream.write(`\r\n{"data":{"id":"1","te\r\n${line("two")}${partial}\r\n`);
  await expect.poll(() => x.live.map(({ text }) => text)).toEqual(["otter 🦦 é", "two", "three"]);
  expect(x.logLines.filter((text) => text.includes("not a whole post"))).toHaveLength(1);
  expect(x.outages()).toEqual([]);
});

test("heartbeats keep the stream, silence ends it, and what was missed is fetched", async () => {
  const x = await startX([], { rules: [{ value: "from:a" }, { value: "from:b" }], missed: [xPost("ann", "missed")] });
  const stream = await x.connection(1);
  stream.write(line("one"));
  await expect.poll(() => [x.live.length, x.late.length]).toEqual([1, 1]);
  for (let beat = 0; beat < 3; beat++) {
    await x.clock.advance(20_000);
    const armed = x.timers.length;
    stream.write("\r\n");
    await expect.poll(() => x.timers.length).toBeGreaterThan(armed);
  }
  expect(x.outages()).toEqual([]);

  await x.clock.advance(30_000);
  await expect.poll(x.outages).toMatchObject([{ cause: "X fell silent", delayMs: 0 }]);
  await x.clock.advance(0);
  await x.connection(2);
  await expect.poll(() => x.searches.length).toBe(2);
  expect(Object.fromEntries(x.searches[1]!)).toMatchObject({
    since_id: x.live[0]!.id_str,
    query: "(from:a) OR (from:b)",
  });
});

test("refusals back off, a good line resets the count, and the token stays out of the log", async () => {
  const x = await startX([503, 401, 429]);
  const delays = [];
  for (const count of [1, 2, 3]) delays.push((await x.sitOut(count)).delayMs);
  expect(delays).toEqual([5_000, 10_000, 240_000]);

  (await x.connection(1)).write(`\r\n${JSON.stringify({ errors: [{ title: "operational-disconnect" }] })}\r\n`);
  expect(await x.sitOut(4)).toMatchObject({ cause: expect.stringContaining("operational-disconnect"), delayMs: 0 });
  (await x.connection(2)).destroy();
  expect(await x.sitOut(5)).toMatchObject({ delayMs: 250 });

  const closed = once(await x.connection(3), "close");
  x.stop();
  await closed;
  expect(x.outages()).toHaveLength(5);
  expect(x.logLines.join()).not.toContain(TOKEN);
});

test("each kind of wait starts and ends where X asks", () => {
  const waits = (status: number | null) => [1, 2, 100].map((failures) => retryDelayMs(status, failures));
  expect([waits(null), waits(503), waits(429)]).toEqual([
    [0, 250, 16_000],
    [5_000, 10_000, 320_000],
    [60_000, 120_000, 960_000],
  ]);
});
