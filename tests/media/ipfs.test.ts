import type { IncomingMessage, ServerResponse } from "node:http";
import type { LookupFunction } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { readConfig } from "../../cli/config";
import { serviceChecks } from "../../cli/doctor/service-checks";
import { ImageLinks } from "../../server/media/image-links";
import { UntrustedWeb } from "../../server/media/untrusted-web";
import { serve } from "../operations/support";
import { VirtualClock } from "../support/virtual-clock";

const CID = `b${"a".repeat(58)}`;
const FILE = `ipfs://${CID}`;
const KEY = "hunter22hunter22";
const NOT_PINNED =
  "The owner of this gateway does not have this content pinned to their Pinata account. - ERR_ID:00006";

type Answer = (response: ServerResponse, request: IncomingMessage) => unknown;

async function host(answer: Answer) {
  const asked: string[] = [];
  const url = await serve((request, response) => (asked.push(request.url!), void answer(response, request)));
  return { url, asked, port: new URL(url).port };
}

const serving = (text: string) => host((response) => response.end(text));
const refusing = (status: number, headers = {}, text = "") =>
  host((response) => response.writeHead(status, headers).end(text));

/** As Kubo does when it is called "localhost", it serves each file from a subdomain of its own. */
async function kubo(serveFile: Answer) {
  const node = await host((response, request) => {
    const [, cid, rest] = /^\/ipfs\/(\w+)\/?(.*)/.exec(request.url!) ?? [];
    const name = request.headers.host!;
    if (name.includes(".ipfs.localhost")) serveFile(response, request);
    else if (cid) response.writeHead(301, { location: `http://${cid}.ipfs.${name}/${rest}` }).end();
    else response.end("the node's own pages");
  });
  return { ...node, url: `http://localhost:${node.port}` };
}

/** Stands in for the public internet: every name leads to this machine. */
const lookup: LookupFunction = (_, { all }, done) =>
  all ? done(null, [{ address: "127.0.0.1", family: 4 }]) : done(null, "127.0.0.1", 4);

function through(gateways: { url: string }[], options: { lookup?: LookupFunction } = {}) {
  const clock = new VirtualClock();
  const urls = gateways.map(({ url }) => url);
  const web = new UntrustedWeb(urls, undefined, { clock, ...options });
  onTestFinished(() => web.close());
  return { web, clock, read: async (uri = FILE) => String((await web.fetch(uri, 100)).body) };
}

function doctorOn({ url }: { url: string }) {
  const config = readConfig({ SOLANA_RPC_URL: url, IPFS_GATEWAYS: url }, "live");
  const [, check] = serviceChecks(config).find(([name]) => name === "IPFS gateway 1")!;
  return check();
}

const dated = (time: string) => `Tue, 01 Dec 2026 ${time} GMT`;

test.each([
  [429, { "retry-after": "900" }, 900],
  [429, { "retry-after": dated("09:05:00"), date: dated("09:00:00") }, 300],
  [429, {}, 60],
  [429, { "retry-after": "soon" }, 60],
  [429, { "retry-after": "999999999" }, 3_600],
  [503, { "retry-after": "20" }, 20],
])("a gateway that answers %i with %j is rested for %i s, whatever the date", async (status, headers, seconds) => {
  const busy = await refusing(status, headers);
  const { read, clock } = through([busy, await serving("hello")]);
  for (let count = 0; count < 50; count++) expect(await read()).toBe("hello");
  clock.setBack(3_600_000);
  await clock.advance(seconds * 1_000 - 1);
  await read();
  expect(busy.asked).toHaveLength(1);
  await clock.advance(1);
  await read();
  expect(busy.asked).toHaveLength(2);
});

test("a gateway that keeps failing is asked last for a minute, and one that lacks files keeps its place", async () => {
  const [lacking, broken] = [await refusing(403, {}, NOT_PINNED), await refusing(502)];
  const { read, clock } = through([lacking, broken, await serving("hello")]);
  for (let count = 0; count < 10; count++) await read();
  expect([lacking.asked.length, broken.asked.length]).toEqual([10, 3]);
  await clock.advance(60_000);
  await read();
  await read();
  expect(broken.asked).toHaveLength(4);

  const alone = through([broken]);
  for (let count = 0; count < 5; count++) await expect(alone.read()).rejects.toThrow("502");
  expect(broken.asked).toHaveLength(4 + 5);
});

test("a launch every 1.8 s, and its picture, stay served by gateways that allow 30 and 200 calls a minute", async () => {
  let refused = 0;
  function limitedTo(perMinute: number) {
    const calls: number[] = [];
    return host((response) => {
      const minute = Math.floor(clock.monotonic() / 60_000);
      if (calls.filter((other) => other === minute).length < perMinute) return (calls.push(minute), response.end("ok"));
      refused++;
      return response.writeHead(429).end();
    });
  }
  const { read, clock } = through([await limitedTo(30), await limitedTo(200)]);
  for (let launch = 0; launch < 100; launch++) {
    expect([await read(), await read()]).toEqual(["ok", "ok"]);
    await clock.advance(1_800);
  }
  expect(refused).toBeLessThanOrEqual(3);
});

test("Kubo at localhost is followed to its subdomain, by the server and by the doctor", async () => {
  const node = await kubo((response, { url }) => response.end(`file at ${url}`));
  expect(await through([node]).read(`${FILE}/a.json`)).toBe("file at /a.json");
  expect(await doctorOn(node)).toBe("serves files");
});

test("a stranger's link, or a redirect in a stranger's files, reaches nothing else on this machine", async () => {
  const other = await serving("private");
  let location = "";
  const node = await kubo((response) => response.writeHead(302, { location }).end());
  const { read } = through([node]);
  for (location of [other.url, `http://localhost:${other.port}/`, `${node.url}/own-page`])
    await expect(read(), location).rejects.toThrow("not on the public internet");
  await expect(read(`${node.url}/own-page`)).rejects.toThrow("not on the public internet");
  await expect(read(`${other.url}/ipfs/${CID}`)).rejects.toThrow("not on the public internet");
  expect(other.asked).toEqual([]);
  expect(node.asked).not.toContain("/own-page");
});

test.each(["?key=", "/?key=", "/ipfs?key=", "/ipfs/?key="])("a gateway ending in %s gets its key", async (ending) => {
  const paid = await serving("hello");
  expect(await through([{ url: paid.url + ending + KEY }]).read(`${FILE}/a.json?key=theirs`)).toBe("hello");
  expect(paid.asked).toEqual([`/ipfs/${CID}/a.json?key=${KEY}`]);
});

test("a gateway's key is in no error, and goes to no other host", async () => {
  const elsewhere = await refusing(500);
  for (const gateway of [
    await refusing(401, {}, `${KEY} is wrong`),
    await refusing(302, { location: "http://[" }),
    await refusing(302, { location: `http://cdn.test:${elsewhere.port}/file` }),
  ]) {
    const { read } = through([{ url: `${gateway.url}?key=${KEY}` }], { lookup });
    const error = await read().catch((failure) => failure);
    expect(error).toBeInstanceOf(Error);
    expect(JSON.stringify([error, error.stack])).not.toContain(KEY);
  }
  expect(elsewhere.asked).toEqual(["/file"]);
});

test("the host that a coin names is tried last, for its picture too, and is rested like a gateway", async () => {
  const [named, sunset] = [await serving("from its own host"), await refusing(429, { "retry-after": "900" })];
  const uri = `http://launchpad.test:${named.port}/ipfs/${CID}`;
  expect(await through([await serving("hello")], { lookup }).read(uri)).toBe("hello");
  expect(named.asked).toEqual([]);

  const { read } = through([await refusing(404)], { lookup });
  const picture = new URLSearchParams(new ImageLinks(Buffer.alloc(32)).linkTo(uri)!.split("?")[1]).get("source")!;
  expect([await read(uri), await read(picture)]).toEqual(["from its own host", "from its own host"]);
  for (const letter of "abc")
    await expect(read(`http://b${letter.repeat(58)}.ipfs.sunset.test:${sunset.port}`)).rejects.toThrow("429");
  expect(sunset.asked).toHaveLength(1);
});

test("the doctor passes no gateway from which the server would get nothing", async () => {
  const other = await serving("private");
  for (const [gateway, cause] of [
    [await refusing(429, { "retry-after": "900" }), "429"],
    [await refusing(401), "401"],
    [await refusing(404), "404"],
    [await refusing(301, { location: other.url }), "not on the public internet"],
    [await refusing(200, { "content-type": "text/html" }, "<h1>Welcome</h1>"), "a web page"],
  ] as const)
    await expect(doctorOn(gateway), cause).rejects.toThrow(new RegExp(`${cause}.*IPFS_GATEWAYS`));
  expect(await doctorOn(await refusing(403, {}, NOT_PINNED))).toContain("only the files that its owner has pinned");
});
