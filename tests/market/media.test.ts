import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { describe, expect, onTestFinished, test } from "vitest";
import { MetadataReader } from "../../server/market/coins/metadata";
import { ImageCache } from "../../server/media/image-cache";
import { isPublicIp } from "../../server/media/public-addresses";
import { UntrustedWeb } from "../../server/media/untrusted-web";
import { cardOf } from "../support/market";
import { startRig } from "../support/rig";
import { startStack } from "../support/stack";

const CID = `Qm${"a".repeat(44)}`;

/** A server on this machine, which records what it was asked for. */
async function serve(answer: RequestListener) {
  const asked: string[] = [];
  const server = createServer((request, response) => (asked.push(request.url!), answer(request, response)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => (server.closeAllConnections(), void server.close()));
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}`, port, asked };
}

function webThrough(gateways: { url: string }[], timeoutMs?: number) {
  const web = new UntrustedWeb(
    gateways.map(({ url }) => url),
    timeoutMs,
  );
  onTestFinished(() => web.close());
  return web;
}

describe("fetching what a stranger points at", () => {
  test("IPFS content comes from the first configured gateway that has it, whichever its address names", async () => {
    const broken = await serve((_, response) => response.writeHead(429).end());
    const [good, named] = [await serve((_, response) => response.end("hello")), await serve(() => {})];
    const web = webThrough([broken, good]);
    for (const uri of [
      `ipfs://${CID}`,
      ` ipfs://ipfs/${CID}`,
      `${named.url}/ipfs/${CID}?x=1`,
      `ipfs://${CID}/../admin`,
    ]) {
      expect(String((await web.fetch(uri, 100)).body)).toBe("hello");
    }
    expect(new Set(good.asked)).toEqual(new Set([`/ipfs/${CID}`]));
    expect(named.asked).toEqual([]);
  });

  test("a private address is refused by number, by name and after a redirect, and is never contacted", async () => {
    const inner = await serve((_, response) => response.end("private"));
    const gateway = await serve((_, response) => response.writeHead(302, { location: inner.url }).end());
    const web = webThrough([gateway]);
    for (const uri of [inner.url, `http://localhost:${inner.port}/`, `ipfs://${CID}`, `${gateway.url}/admin`]) {
      await expect(web.fetch(uri, 100), uri).rejects.toThrow("not on the public internet");
    }
    await expect(web.fetch("data:text/plain,hello", 100)).rejects.toThrow("Only http and https");
    expect([inner.asked, gateway.asked]).toEqual([[], [`/ipfs/${CID}`]]);
    expect(["10.1.2.3", "192.168.0.1", "::1", "::ffff:127.0.0.1", "fd00::1"].filter(isPublicIp)).toEqual([]);
    expect(isPublicIp("93.184.215.14")).toBe(true);
  });

  test("size, redirects and time are limited", async () => {
    const gateway = await serve(({ url }, response) => {
      if (url!.endsWith("/loop")) response.writeHead(302, { location: url }).end();
      else if (url!.endsWith("/drip")) response.write("x");
      else response.end("x".repeat(101));
    });
    const web = webThrough([gateway]);
    await expect(web.fetch(`ipfs://${CID}`, 100)).rejects.toThrow("too large");
    await expect(web.fetch(`ipfs://${CID}/loop`, 100)).rejects.toThrow("too often");
    expect(gateway.asked.filter((url) => url.endsWith("/loop"))).toHaveLength(4);
    await expect(webThrough([gateway], 200).fetch(`ipfs://${CID}/drip`, 100)).rejects.toThrow(/timeout/i);
  });
});

test("metadata yields web links only, and a broken file yields nothing", async () => {
  const files: Record<string, string> = {
    odd: `\ufeff${JSON.stringify({ image: 7, website: "javascript:alert(1)", twitter: "x.com/a/status/12?s=20" })}`,
    broken: "<html>",
  };
  const gateway = await serve(({ url }, response) => response.end(files[url!.split("/").at(-1)!]));
  const reader = new MetadataReader(webThrough([gateway]));
  expect(await reader.read(`ipfs://${CID}/odd`)).toEqual({
    image: null,
    citedPostIds: ["12"],
    description: "",
    links: [{ name: "X", url: "https://x.com/a/status/12?s=20" }],
  });
  expect(await reader.read(`ipfs://${CID}/broken`)).toBeNull();
});

test("a gateway that never answers does not delay the coin", async () => {
  const rig = await startRig({ web: webThrough([await serve(() => {})]) });
  expect(cardOf(rig, rig.launch())).toMatchObject({ symbol: "PEPE", img: null });
});

test("the cache fetches a picture once, refuses a page, and forgets the oldest when it is full", async () => {
  const gateway = await serve(({ url }, response) =>
    response.setHeader("content-type", url!.endsWith("page") ? "text/html" : "image/png").end(Buffer.alloc(4_000_000)),
  );
  const cache = new ImageCache(webThrough([gateway]));
  const get = (name: string | number) => cache.get(`ipfs://${CID}/${name}`);
  await Promise.all([get(0), get(0)]);
  await get(0);
  expect(gateway.asked).toHaveLength(1);
  expect(await get("page")).toBeNull();
  for (let name = 1; name <= 8; name++) await get(name);
  gateway.asked.length = 0;
  await Promise.all([get(8), get(0)]);
  expect(gateway.asked).toEqual([`/ipfs/${CID}/0`]);
});

test("a picture is served so that it cannot run script, and only by a link that the server signed", async () => {
  const { url, drills, engine } = await startStack();
  const { mint } = drills.launch({ symbol: "ART" });
  await expect.poll(() => engine.coins.get(mint)?.image).toBeTruthy();
  const link = engine.coins.get(mint)!.image!;
  const { headers } = await fetch(url + link);
  expect(headers.get("content-type")).toContain("image/svg+xml");
  expect(headers.get("content-security-policy")).toMatch(/^default-src 'none';.* sandbox$/);
  expect(headers.get("x-content-type-options")).toBe("nosniff");
  expect((await fetch(url + link.replace("&proof", "x&proof"))).status).toBe(400);
  expect(engine.imageLinks.linkTo("javascript:alert(1)")).toBeNull();
});
