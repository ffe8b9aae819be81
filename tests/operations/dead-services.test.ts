import { expect, test } from "vitest";
import { apiClient, callJson } from "../support/api-client";
import { BOT_TOKEN, deadService, installLive } from "./support";

test("with posts, IPFS, Jupiter, Jito and Telegram all dead, trades and a stop still fill, and health names each", async () => {
  const dead = await deadService();
  const addresses = ["X_API_URL", "IPFS_GATEWAYS", "JUPITER_URL", "JITO_URL", "JITO_TIP_URL", "TELEGRAM_API_URL"];
  const { net, server, token } = await installLive({
    ...Object.fromEntries(addresses.map((name) => [name, dead])),
    POST_SOURCES: "x-stream",
    TELEGRAM_BOT_TOKEN: BOT_TOKEN,
    TELEGRAM_OWNER_ID: "7",
  });
  const health = async () => (await callJson(`${server.url}/api/health`)).body;
  await expect.poll(async () => (await health()).chain).toBe("connected");
  const client = apiClient(server.url, token);
  const socket = await client.socket();
  const mints = ["A", "B", "C"].map((symbol) => net.world.drills.launch({ symbol }).mint);
  const [guarded = "", shielded = ""] = mints;
  for (const mint of mints) await client.get(`/coins/${mint}`);

  const exits = { sl_trigger_percentage: 20, sl_sell_percentage: 100 };
  expect(await socket.trade({ side: "buy", tokenAddress: guarded, exits })).toMatchObject({ status: "filled" });
  net.world.drills.move({ mint: guarded, percent: -30 });
  await socket.next("order_update", ({ origin, status }) => origin === "exit" && status === "filled");

  const tradingPreferences = { mevProtection: true, autoBribe: true };
  expect(await socket.trade({ side: "buy", tokenAddress: shielded, tradingPreferences })).toMatchObject({
    status: "filled",
  });
  expect(await client.get("/messages")).toContainEqual(
    expect.objectContaining({ title: "Sent without MEV protection" }),
  );

  const { mint: unlisted } = (await callJson(`${net.url}/drill/jupiter/launch`, "POST", { symbol: "JUP" })).body;
  for (let tries = 0; tries < 2; tries++) {
    expect(await socket.trade({ side: "buy", tokenAddress: unlisted })).toMatchObject({
      status: "refused",
      error: expect.stringContaining("Jupiter cannot be reached"),
    });
    await client.call("POST", "/alerts/test");
  }

  const down = async () => Object.entries((await health()).services).filter(([, { state }]) => state === "down");
  await expect
    .poll(async () => (await down()).map(([id]) => id))
    .toEqual(["x-stream", "jito", "jupiter", "ipfs", "telegram"]);
  for (const [, { effect }] of await down()) expect(effect).toMatch(/\w+\.$/);
  expect(await health()).toMatchObject({
    status: "degraded",
    services: { node: { state: "ok" }, disk: { state: "ok" } },
  });
  expect(await socket.trade({ side: "sell", tokenAddress: shielded, amount: 100 })).toMatchObject({ status: "filled" });
});
