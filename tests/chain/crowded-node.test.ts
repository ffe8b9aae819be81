import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { httpTransport, MOST_READS_AT_ONCE } from "../../server/chain/nodes/http-transport";
import { Rent } from "../../server/chain/rent";
import { Rpc } from "../../server/chain/rpc";
import { strictLog } from "../support/strict-log";

test("reads wait for a connection, and a transaction passes them", async () => {
  const held: ServerResponse[] = [];
  const answer = (response: ServerResponse) => response.end(JSON.stringify({ result: 1 }));
  let holding = true;
  const server = createServer(async (request, response) => {
    const { method } = (await json(request)) as { method: string };
    if (holding && method === "getSlot") held.push(response);
    else answer(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const node = httpTransport(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  onTestFinished(() => node.close().then(() => void server.close()));

  const reads = Array.from({ length: 3 * MOST_READS_AT_ONCE }, () => node.call("getSlot", []));
  await expect.poll(() => held.length).toBe(MOST_READS_AT_ONCE);
  for (const method of ["getLatestBlockhash", "sendTransaction"]) expect(await node.call(method, [])).toBe(1);
  expect(held).toHaveLength(MOST_READS_AT_ONCE);
  holding = false;
  held.forEach(answer);
  expect(new Set(await Promise.all(reads))).toEqual(new Set([1]));
});

test("many callers share one reading of the rent, and a failed one is tried again", async () => {
  let calls = 0;
  const rent = new Rent(
    new Rpc(async () => (++calls === 1 ? Promise.reject(new Error("away")) : 890_880)),
    strictLog(),
  );
  await expect(rent.of(0)).rejects.toThrow("away");
  expect(await Promise.all([0, 165, 165].map((size) => rent.of(size)))).toEqual([890_880n, 2_039_280n, 2_039_280n]);
  expect(calls).toBe(2);
});
