import { randomBytes } from "node:crypto";
import { json } from "node:stream/consumers";
import bs58 from "bs58";
import { expect, onTestFinished, test, vi } from "vitest";
import { WebSocket } from "ws";
import { readConfig } from "../../cli/config";
import { nodeFindings } from "../../cli/doctor/node-checks";
import type { RpcError } from "../../practice/rpc/encoding";
import { systemClock } from "../../protocol/base/clock";
import { httpTransport } from "../../server/chain/nodes/http-transport";
import type { NodeError } from "../../server/chain/nodes/node-error";
import { NodeSocket } from "../../server/chain/subscriptions/node-socket";
import { serve } from "../operations/support";
import { startNet } from "../support/stack";
import { strictLog } from "../support/strict-log";

const rpcError = (code: number, message: string) => JSON.stringify({ jsonrpc: "2.0", id: 1, error: { code, message } });

test.each([
  [429, "max usage reached", "credits"],
  [200, rpcError(-32429, "max usage reached"), "credits"],
  [403, rpcError(-32005, "You've reached your monthly quota of Request Units (RUs)."), "credits"],
  [429, "", "limited"],
  [429, '{"code":-32007,"message":"15/second request limit reached - upgrade your account"}', "limited"],
  [200, rpcError(-32005, "You've exceeded the RPS limit available on the current plan."), "limited"],
  [413, "<html>Too large</html>", "tooLarge"],
  [200, rpcError(-32602, "Too many inputs provided; max 20"), "tooLarge"],
  [200, rpcError(-32602, "Method requires plan upgrade"), "unsupported"],
  [200, rpcError(-32601, "Method not found"), "unsupported"],
  [200, rpcError(-32011, "Transaction history is not available from this node"), "noHistory"],
  [401, '{"error":"hunter222 is not valid"}', "denied"],
  [200, rpcError(-32005, "Node is behind by 42 slots"), "failed"],
  [502, "<html>Upgrade your plan</html>", "failed"],
  [200, "", "failed"],
  [200, "{}", "failed"],
  [200, rpcError(-32602, "Invalid param for hunter222"), undefined],
])("status %i with %j is taken as %s, and no key is repeated", async (status, body, kind) => {
  const node = httpTransport(
    `${await serve((_, response) => response.writeHead(status).end(body))}/?api-key=hunter222`,
  );
  onTestFinished(() => node.close());
  const trouble = (await node.call("getMultipleAccounts", []).catch((error) => error)) as NodeError;
  expect([trouble.code, trouble.kind]).toEqual(["chain.unavailable", kind]);
  expect(trouble.message).not.toContain("hunter222");
});

test("a socket tells of a refusal and asks again, and ending one of two equal subscriptions leaves the other", async () => {
  const net = await startNet();
  net.node.set({ refuses: ["slotSubscribe"] });
  const socket = new NodeSocket([net.env.SOLANA_WS_URL!], systemClock, strictLog());
  onTestFinished(() => socket.close());
  const [first, second] = [0, 1].map(() => ({
    method: "slotSubscribe" as const,
    params: [],
    onResult: vi.fn(),
    onRefused: vi.fn(),
  }));
  const cancelFirst = socket.subscribe(first!);
  socket.subscribe(second!);
  await expect.poll(() => second!.onRefused.mock.lastCall?.[0].message).toBe("The Solana node refuses slotSubscribe.");
  net.node.set({ refuses: [] });
  await expect.poll(() => second!.onResult.mock.calls.length, { timeout: 20_000 }).toBeGreaterThan(0);
  cancelFirst();
  second!.onResult.mockClear();
  await expect.poll(() => second!.onResult.mock.calls.length, { timeout: 20_000 }).toBeGreaterThan(2);
});

test("renewing many subscriptions at once takes work in proportion to their number", async () => {
  const net = await startNet();
  const socket = new NodeSocket([net.env.SOLANA_WS_URL!], systemClock, strictLog());
  onTestFinished(() => socket.close());
  const COUNT = 100;
  const counts = { active: 0, looks: 0 };
  const subscribeAll = () =>
    Array.from({ length: COUNT }, () => {
      const address = bs58.encode(randomBytes(32));
      const params = [{ toJSON: () => (counts.looks++, address) }, { encoding: "base64" }];
      return socket.subscribe({ method: "accountSubscribe", params, onResult() {}, onActive: () => counts.active++ });
    });
  const cancels = subscribeAll();
  await expect.poll(() => counts.active).toBe(COUNT);
  subscribeAll();
  for (const cancel of cancels) cancel();
  await expect.poll(() => counts.active).toBe(2 * COUNT);
  expect(counts.looks).toBeLessThan(10 * COUNT);
});

test("the practice net meters calls and the bytes that reach a socket", async () => {
  const net = await startNet();
  const post = (path: string, body: object) => fetch(net.url + path, { method: "POST", body: JSON.stringify(body) });
  await post("/", { id: 1, method: "getSlot" });
  await post("/drill/node", { provider: "chainstack-free" });
  expect((await post("/", { id: 1, method: "getProgramAccounts" })).status).toBe(403);
  expect((await post("/drill/node", { provider: "other" })).status).toBe(400);

  const socket = new WebSocket(net.env.SOLANA_WS_URL!);
  let bytes = 0;
  await new Promise<void>((done) => {
    socket.on("open", () => socket.send(JSON.stringify({ id: 1, method: "slotSubscribe" })));
    socket.on("message", (frame: Buffer) => {
      if (frame.includes("true")) done();
      if (!frame.includes("Notification")) return;
      if (bytes === 0) socket.send(JSON.stringify({ id: 2, method: "slotUnsubscribe", params: [1] }));
      bytes += frame.length;
    });
  });
  expect(await (await fetch(`${net.url}/drill/usage`)).json()).toMatchObject({
    calls: { getSlot: 1 },
    refused: { getProgramAccounts: 1 },
    socketBytes: { slotSubscribe: bytes },
    credits: expect.closeTo(1 + (20 * bytes) / 1e6, 6),
  });
});

test("the doctor says what each node cannot do, sends nothing, and keeps within the free plan's rate", async () => {
  const conditions = [
    { provider: "helius-free" },
    { provider: "quicknode-trial", history: false, refuses: ["logsSubscribe"] },
    { provider: "chainstack-free", socketLagMs: 6_000 },
    { creditsUsedUp: true },
  ] as const;
  const [free, quickNode, chainstack, usedUp] = await Promise.all(
    conditions.map(async (condition) => {
      const net = await startNet();
      net.node.set(condition as never);
      const findings = await nodeFindings(readConfig(net.env, "live"));
      const lines = (wanted: string) =>
        findings.flatMap(({ verdict, name, text }) => (verdict === wanted ? `${name}: ${text}` : []));
      return { ok: lines("ok"), mend: lines("MEND"), usage: net.node.usage.report() };
    }),
  );
  expect([free!.mend, free!.usage.refused, free!.usage.calls.sendTransaction]).toEqual([[], {}, undefined]);
  expect(free!.usage.credits).toBeLessThan(30);
  expect(quickNode!.ok).toContainEqual(expect.stringContaining("reads 5 accounts in a call, not the usual 100"));
  expect(quickNode!.mend).toEqual([
    expect.stringMatching(/getTransaction: The Solana node keeps no transaction history\. Orders cannot/),
    expect.stringMatching(/getSignaturesForAddress: The Solana node keeps no transaction history/),
    expect.stringMatching(/socket 1, logsSubscribe: The Solana node refuses logsSubscribe\. No new coins appear/),
  ]);
  expect(chainstack!.mend).toEqual([
    expect.stringContaining("refuses getTokenAccountsByOwner. Tokens that arrived from outside"),
    expect.stringContaining("refuses getProgramAccounts."),
    expect.stringContaining("refuses getTokenLargestAccounts."),
    expect.stringMatching(/^Solana socket 1: .*late/),
  ]);
  expect(usedUp!.mend[0]).toMatch(/^Solana node 1: The Solana node's credits are used up\. .*no exit can fire/);
});

test("the doctor notices a mainnet node that lists no history and does not say so", async () => {
  const net = await startNet();
  const results: Record<string, unknown> = {
    getGenesisHash: "5eykt4UsFv8P8NJdTREpY1vzqKqZKvdpKuc147dw2N9d",
    getSignaturesForAddress: [],
  };
  const SOLANA_RPC_URL = await serve(async (request, response) => {
    const { method, params } = (await json(request)) as { method: string; params: unknown[] };
    try {
      response.end(JSON.stringify({ result: results[method] ?? net.node.call(method, params) }));
    } catch (error) {
      const { code, message } = error as RpcError;
      response.end(JSON.stringify({ error: { code, message } }));
    }
  });
  const findings = await nodeFindings(readConfig({ ...net.env, SOLANA_RPC_URL }, "live"));
  expect(findings.filter(({ verdict }) => verdict === "MEND")).toMatchObject([
    { name: "Solana node 1, getTransaction", text: expect.stringContaining("keeps no transaction history") },
  ]);
});
