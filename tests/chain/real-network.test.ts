import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { WebSocketServer } from "ws";
import { readPythPrice } from "../../server/chain/sol-price";
import { openDatabase } from "../../server/store/database";
import { enterPractice } from "../support/api-client";
import { corpusJson, corpusTest } from "../support/corpus";
import { startNet, startStack } from "../support/stack";

test("the server trades through its second node when the first limits it and says nothing, and never logs a node's key", async () => {
  const limiting = createServer((_, response) => response.writeHead(429, { "retry-after": "2" }).end()).listen(
    0,
    "127.0.0.1",
  );
  const silent = new WebSocketServer({ server: limiting });
  await once(limiting, "listening");
  onTestFinished(() => {
    for (const client of silent.clients) client.terminate();
    limiting.close().closeAllConnections();
  });
  const net = await startNet();
  const first = `127.0.0.1:${(limiting.address() as AddressInfo).port}/?api-key=hunter2`;
  const env = {
    ...net.env,
    SOLANA_RPC_URL: `http://${first}, ${net.url}`,
    SOLANA_WS_URL: `ws://${first},${net.env.SOLANA_WS_URL}`,
  };
  const { url, logLines } = await startStack({ env });

  const socket = await (await enterPractice(url)).socket();
  const { mint } = net.world.drills.launch({ symbol: "PEPE" });
  expect((await socket.trade({ tokenAddress: mint, side: "buy" })).status).toBe("filled");
  expect(
    (await socket.trade({ tokenAddress: mint, side: "buy", tradingPreferences: { mevProtection: true } })).fill!
      .tipLamports,
  ).toBe("10000000");
  expect(logLines.join()).not.toContain("hunter2");
});

test("a boolean parameter is an error, not the end of the process", async () => {
  const db = await openDatabase(":memory:");
  await expect(
    db
      .selectFrom("users")
      .select("id")
      .where("id", "=", true as never)
      .execute(),
  ).rejects.toThrow(/boolean cannot be stored/);
});

corpusTest("Pyth's real account gives the SOL price", () => {
  const { data, owner } = corpusJson("accounts/pyth_sol_usd_account.json").account;
  expect(readPythPrice({ owner, lamports: 1n, data: Buffer.from(data[0], "base64") })).toEqual({
    usd: 108.20161736,
    publishedAt: 1_789_895_922_000,
  });
});
