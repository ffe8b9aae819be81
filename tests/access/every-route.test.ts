import { Keypair } from "@solana/web3.js";
import bs58 from "bs58";
import { sql } from "kysely";
import { request } from "undici";
import { expect, test } from "vitest";
import type { Engine } from "../../cli/wiring/engine";
import { buildApp } from "../../server/api/app";
import { apiClient, callJson, enterPractice } from "../support/api-client";
import { startStack } from "../support/stack";
import { CAPS } from "./support/access";

const PUBLIC = [
  "GET /auth/refresh",
  "GET /auth/telegram-bot",
  "GET /auth/telegram-callback",
  "GET /health",
  "GET /image",
  "GET /instance",
  "GET /instance/figures",
  "GET /openapi.json",
  "GET /plans",
  "POST /auth/logout",
  "POST /auth/oidc/begin",
  "POST /auth/oidc/finish",
  "POST /auth/owner",
  "POST /auth/practice",
  "POST /auth/telegram-callback",
  "POST /auth/telegram-login",
  "POST /sources/webhook",
];
const SECRET = "only-alice-knows";
const TREASURY_ADDRESS = Keypair.generate().publicKey.toBase58();

/** Asked of the router, so that a route added later is tested too. */
async function privateRoutes(engine: Engine) {
  const routes: { method: string; path: string; name: string }[] = [];
  const app = await buildApp(engine, {
    ownNames: [],
    onRoute({ method: methods, url }) {
      const path = url.replace(/^\/api/, "");
      for (const method of [methods].flat()) routes.push({ method, path, name: `${method} ${path}` });
    },
  });
  await app.ready();
  await app.close();
  expect(routes.map(({ name }) => name)).toEqual(expect.arrayContaining([...PUBLIC, "GET /wallets", "GET /socket"]));
  return routes.filter(({ method, name }) => method !== "HEAD" && !PUBLIC.includes(name));
}

const filled = (path: string, value: string) => path.replace(/:\w+/g, encodeURIComponent(value));

async function rowsAbout({ db }: Engine, ids: string[]) {
  const rows: string[] = [];
  for (const { name } of await db.introspection.getTables())
    for (const row of (await sql`select * from ${sql.table(name)}`.execute(db)).rows)
      rows.push(`${name} ${JSON.stringify(row)}`);
  return rows.filter((row) => ids.some((id) => row.includes(id)));
}

test("every route that is not public needs a sign-in", async () => {
  const { url, engine } = await startStack();
  const { token } = await enterPractice(url);
  const unsigned = token.replace(/[^.]+$/, "");
  const strangers = [{}, ...[unsigned, "mw_unknown"].map((wrong) => ({ authorization: `Bearer ${wrong}` }))];
  for (const { method, path, name } of await privateRoutes(engine)) {
    const calls = strangers.map((headers) => callJson(`${url}/api${filled(path, "x")}`, method, undefined, headers));
    for (const { status } of await Promise.all(calls)) expect(status, name).toBe(401);
  }
  await expect(apiClient(url, unsigned).socket()).rejects.toThrow("401");
});

test("an API key can change nothing but its orders, and cannot list keys", async () => {
  const { url, engine } = await startStack();
  const user = await enterPractice(url);
  const script = apiClient(url, (await user.call("POST", "/api-keys", { name: "script", ...CAPS })).body.key);
  const reached: string[] = [];
  for (const { method, path, name } of await privateRoutes(engine))
    if ((await script.call(method, filled(path, "x"))).body?.code !== "apiKey.forbidden") reached.push(name);
  expect(reached.filter((name) => !name.startsWith("GET")).sort()).toEqual([
    "DELETE /automations/rules/:id",
    "DELETE /research/replay",
    "PATCH /automations/rules/:id",
    "POST /automations/rules",
    "POST /automations/rules/preview",
    "POST /orders",
    "POST /orders/preview",
    "POST /research/compare",
    "POST /research/replay",
  ]);
  expect(reached).toEqual(expect.arrayContaining(["GET /positions", "GET /orders", "GET /wallets"]));
  expect(reached).not.toContain("GET /api-keys");
});

test("no user reads or changes what is another's, on any route or on the socket", async () => {
  const { url, engine, drills, signIn } = await startStack({ env: { TREASURY_ADDRESS } });
  const [alice, mallory] = [await enterPractice(url), await signIn("mallory")];
  const overheard = await mallory.socket();
  const { mint } = drills.launch({ symbol: "PEPE" });
  const [wallet, spare] = await alice.get("/wallets");
  const make = async (method: string, path: string, body?: object) => {
    const reply = await alice.call(method, path, body);
    expect(reply.status, `${path} ${reply.body.error}`).toBeLessThan(300);
    return reply.body;
  };
  const levels = { sl_trigger_percentage: 90, sl_sell_percentage: 100 };
  const resting = {
    id: "alices-resting-order",
    tokenAddress: mint,
    side: "buy",
    amountLamports: "1000000",
    marketCapUsd: 1,
  };

  const order = await (await alice.socket()).trade({ side: "buy", tokenAddress: mint });
  await make("PATCH", `/wallets/${wallet.id}`, { walletName: SECRET });
  await make("DELETE", `/wallets/${spare.id}?force=true`);
  await make("PATCH", "/settings", { twitterFeed: { blacklistedAccounts: ["alices_secret"] } });
  await make("PUT", "/documents/keymap", { text: SECRET });
  // A refusal leaves an unread message, which a fill by hand does not.
  await alice.call("POST", "/orders", {
    tradeId: "big",
    side: "buy",
    tokenAddress: mint,
    amountLamports: "9000000000000",
  });
  await expect.poll(() => alice.get("/messages")).toHaveLength(2);
  const { runner } = engine.coinAlerts;
  await expect.poll(() => runner.all().some(({ state }) => state.progress.launchedBy)).toBe(true);
  await runner.save();
  const strategy = await make("POST", "/automations/strategies", { name: SECRET, ...levels });
  const owned = [
    wallet,
    spare,
    strategy,
    await make("POST", "/automations/resting", resting),
    await make("POST", "/automations/alerts", { id: "alices-alert", tokenAddress: mint, on: "move", percent: 900 }),
    await make("POST", "/api-keys", { name: SECRET, ...CAPS }),
    await make("POST", "/billing/invoices", { planId: "monthly" }),
    ...(await alice.get("/positions")),
    ...(await alice.get("/messages")),
  ];
  const ids: string[] = [...owned.map(({ id }) => id), order.tradeId];
  const telltales = [SECRET, "alices_secret", wallet.walletAddress, spare.walletAddress, order.signature!];
  const aliceId = (await engine.users.idOf("practice"))!;
  const alicesRows = async () =>
    (await rowsAbout(engine, [aliceId, ...ids])).filter((row) => !row.includes(mallory.userId));
  const before = await alicesRows();

  const own = await mallory.call("POST", "/wallets", {
    walletName: "Mine",
    privateKey: bs58.encode(Keypair.generate().secretKey),
  });
  const sale = { tradeId: "m1", tokenAddress: mint, side: "sell", amount: 100, walletId: wallet.id };
  const bodies = [
    undefined,
    sale,
    { ...sale, tradeId: order.tradeId, walletId: undefined },
    { ...resting, id: "r2", side: "sell", amountLamports: undefined, amount: 100, walletId: wallet.id },
    { walletName: "taken", note: "taken", paused: true },
    { name: "taken", ...levels },
    { strategyId: null },
    { strategyId: strategy.id },
    { source: "none" },
    { text: "taken" },
    { ids },
    { walletId: wallet.id },
    { twitterFeed: { blacklistedAccounts: ["taken"] } },
    { withdrawalId: "w1", to: own.body.walletAddress, amountLamports: "max" },
  ];

  for (const { method, path, name } of await privateRoutes(engine)) {
    const takesId = path.includes(":id");
    const statuses = new Set<number>();
    const fitting = new Set(method === "GET" || method === "DELETE" ? [undefined] : bodies);
    // Who holds and trades a coin is on the chain for all to see.
    const hidden = path.startsWith("/coins") ? [] : takesId ? telltales : [...telltales, strategy.id];
    const told = new Set<string>();
    const tryBodies = async (target: string) => {
      for (const body of fitting) {
        const reply = await request(`${url}/api${filled(path, target)}?force=true&walletId=${wallet.id}`, {
          method,
          headers: { authorization: `Bearer ${mallory.token}`, "content-type": "application/json" },
          body: JSON.stringify(body),
        });
        if (reply.statusCode === 400) fitting.delete(body);
        else statuses.add(reply.statusCode);
        const text = await reply.body.text();
        for (const telltale of hidden) if (text.includes(telltale)) told.add(telltale);
      }
    };
    // The first target sorts out the bodies that do not fit the route.
    const [first, ...others] = takesId ? ids : [path.includes(":name") ? "keymap" : mint];
    await tryBodies(first!);
    await Promise.all(others.map(tryBodies));
    expect([...told], name).toEqual([]);
    // A 404 shows that a body got past validation. A new route may need one added above.
    if (takesId) expect([...statuses], name).toEqual([404]);
  }

  const assigning = await mallory.call("PUT", `/wallets/${own.body.id}/strategy`, { strategyId: strategy.id });
  expect(assigning.status).toBe(404);
  overheard.send("trade", { ...sale, tradeId: "m2" });
  expect((await overheard.next("trade_response")).success).toBe(false);
  overheard.send("arm", { mint, walletId: wallet.id });
  expect((await overheard.next("armed")).error).toBeDefined();
  for (const telltale of [...telltales, strategy.id])
    expect(JSON.stringify(overheard.messages)).not.toContain(telltale);
  expect(await alicesRows()).toEqual(before);
  expect(await alice.get("/positions")).toHaveLength(1);
});
