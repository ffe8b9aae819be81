import { once } from "node:events";
import { expect, test, vi } from "vitest";
import { apiClient, enterPractice } from "../support/api-client";
import { startStack } from "../support/stack";
import { CAPS } from "./support/access";

async function start() {
  const stack = await startStack();
  const user = await enterPractice(stack.url);
  const create = (more = {}) => user.call("POST", "/api-keys", { name: " sniper ", ...CAPS, ...more });
  const created = (await create()).body;
  return { ...stack, user, create, created, script: apiClient(stack.url, created.key) };
}

test("a key is shown once, stored as a hash, trades within its caps, and is revoked with its sockets", async () => {
  const { engine, drills, logLines, user, created, script } = await start();
  const socket = await script.socket();
  const order = { side: "buy", tokenAddress: drills.launch({ symbol: "PEPE" }).mint };
  expect((await socket.trade(order)).status).toBe("filled");
  const tooBig = await script.call("POST", "/orders", { ...order, tradeId: "big", amountLamports: "500000001" });
  expect(tooBig.body.code).toBe("limit.exceeded");
  expect(await script.get("/positions")).toHaveLength(1);

  const { keys } = await user.get("/api-keys");
  expect(keys).toMatchObject([
    { ...CAPS, name: "sniper", ending: created.key.slice(-4), lastUsedAt: expect.any(String) },
  ]);
  const stored = await engine.db.selectFrom("api_keys").selectAll().execute();
  expect(JSON.stringify([keys, stored, logLines])).not.toContain(created.key.slice(3, -4));

  const closed = once(socket.socket, "close");
  await user.call("DELETE", `/api-keys/${created.id}`);
  await closed;
  expect((await script.call("GET", "/positions")).body.error).toContain("revoked");
  await expect(script.socket()).rejects.toThrow("401");
});

test("a key stops with the plan, on an open socket too, and works again after renewal", async () => {
  const { engine, user, create, script } = await start();
  const closed = once((await script.socket()).socket, "close");
  const plan = vi.spyOn(engine.billing, "allowsApiKeys").mockReturnValue(false);
  await closed;
  expect((await script.call("GET", "/positions")).status).toBe(402);
  expect((await create()).status).toBe(402);
  expect((await user.get("/api-keys")).allowed).toBe(false);
  plan.mockRestore();
  expect((await script.call("GET", "/positions")).status).toBe(200);
});

test("making a key needs good caps, room for it, and a fresh sign-in", async () => {
  const { engine, create } = await start();
  for (const wrong of [{ name: " " }, { perDayLamports: "-1" }, { tipLamports: 5 }, { slippagePercent: 101 }])
    expect((await create(wrong)).body.error).toContain(Object.keys(wrong)[0]);
  const race = await Promise.all(Array.from({ length: 11 }, () => create()));
  expect(race.filter(({ body }) => body.code === "apiKey.limit")).toHaveLength(2);
  await engine.db.updateTable("sessions").set({ signed_in_at: "2020-01-01T00:00:00.000Z" }).execute();
  expect((await create()).body.code).toBe("auth.stale");
});
