import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { httpTransport } from "../../server/chain/nodes/http-transport";

test.each([
  ["ada:p%40ss", "ada:p@ss"],
  ["ada:100%sure", "ada:100%sure"],
  ["ada%40home:100%sure", "ada@home:100%sure"],
])("a node whose address holds %s is sent those credentials", async (written, meant) => {
  const server = createServer(({ headers }, response) =>
    response.end(JSON.stringify({ result: headers.authorization })),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const node = httpTransport(`http://${written}@127.0.0.1:${(server.address() as AddressInfo).port}`);
  onTestFinished(() => node.close());

  expect(await node.call("getSlot", [])).toBe(`Basic ${btoa(meant)}`);
});
