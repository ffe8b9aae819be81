import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { readAccessSettings } from "../../cli/wiring/access-settings";
import { buildApp } from "../../server/api/app";
import { enterPractice } from "../support/api-client";
import { startRig } from "../support/rig";
import { startStack } from "../support/stack";
import { BOT_TOKEN, widgetLogin } from "./support/telegram";

/** Requests are injected, so the names and addresses in them are only text. */
async function startApp(env = {}, listensOn = "127.0.0.1") {
  const rig = await startRig({ env });
  const app = await buildApp(rig.engine, { ownNames: [listensOn] });
  onTestFinished(() => app.close());
  const ask = (headers = {}) => app.inject({ url: "/api/instance", headers: { host: "127.0.0.1:4747", ...headers } });
  const statuses = (all: object[]) => Promise.all(all.map(async (headers) => (await ask(headers)).statusCode));
  return { app, rig, ask, statuses };
}

test("other host names and other sites are refused; a link from another site is not", async () => {
  const { statuses } = await startApp();
  const own = [
    { host: "LOCALHOST:4747" },
    { host: "[::1]:4747" },
    { origin: "http://127.0.0.1:4747" },
    { "sec-fetch-site": "cross-site", "sec-fetch-mode": "navigate" },
  ];
  const foreign = [
    { host: "other.example" },
    { host: "localhost.other.example" },
    { host: "192.0.2.1:4747" },
    { origin: "http://127.0.0.1:3000" },
    { origin: "https://other.example" },
    { origin: "null" },
    { "sec-fetch-site": "same-site", "sec-fetch-mode": "no-cors" },
  ];
  expect(await statuses(own)).toEqual(own.map(() => 200));
  expect(await statuses(foreign)).toEqual(foreign.map(() => 403));
});

test("on every interface it answers to any IP address, but offers practice only to this machine", async () => {
  const { app, ask, statuses } = await startApp({}, "0.0.0.0");
  const lan = { host: "192.0.2.1:4747", origin: "http://192.0.2.1:4747" };
  expect(await statuses([lan, { host: "other.example" }, { ...lan, origin: "http://192.0.2.2" }])).toEqual([
    200, 403, 403,
  ]);
  expect((await ask(lan)).json().signIn.practice).toBe(false);
  for (const from of [{ remoteAddress: "192.0.2.2" }, { headers: { "x-forwarded-for": "192.0.2.2" } }])
    expect((await app.inject({ method: "POST", url: "/api/auth/practice", ...from })).statusCode).toBe(403);
});

test("behind a proxy, PUBLIC_URL is the origin and the cookie is secure", async () => {
  const origin = "https://wire.example";
  const { app, rig, statuses } = await startApp({
    PUBLIC_URL: `${origin}/`,
    TELEGRAM_BOT_TOKEN: BOT_TOKEN,
    TELEGRAM_OWNER_ID: "1",
  });
  expect(await statuses([{ origin }, { origin, host: "wire.example" }])).toEqual([200, 200]);
  const foreign = [
    { host: "wire.example", origin: "http://wire.example" },
    { host: "other.example", "x-forwarded-host": "wire.example" },
  ];
  expect(await statuses(foreign)).toEqual([403, 403]);
  const payload = widgetLogin({ id: 1, auth_date: Math.floor(rig.clock.now() / 1_000) });
  const { cookies, headers } = await app.inject({ method: "POST", url: "/api/auth/telegram-login", payload });
  expect(cookies).toMatchObject([{ secure: true, httpOnly: true, sameSite: "Strict" }]);
  expect(headers["strict-transport-security"]).toMatch(/^max-age=\d+$/);
});

test("the policy allows no foreign or inline script, and Telegram only when it is configured", async () => {
  const policyOf = async (env: object) => (await (await startApp(env)).ask()).headers["content-security-policy"];
  const plain = await policyOf({});
  expect(plain).toContain("default-src 'self';script-src 'self';frame-src 'none';");
  expect(plain).not.toMatch(/telegram|t\.me/);
  expect(await policyOf({ TELEGRAM_BOT_TOKEN: BOT_TOKEN })).toContain(
    "script-src 'self' https://telegram.org/js/telegram-widget.js;frame-src https://oauth.telegram.org;",
  );
  expect(await policyOf({ TELEGRAM_BOT_TOKEN: BOT_TOKEN, TELEGRAM_CLIENT_SECRET: "s" })).toContain(
    "script-src 'self';",
  );
});

test("each rate limit names itself, and binds only the address that reached it", async () => {
  const { app } = await startApp({ PUBLIC_URL: "https://wire.example" });
  const limits = [
    { method: "POST", url: "/api/auth/owner", most: 120, visitor: "192.0.2.1" },
    { method: "GET", url: "/api/wallets", most: 6_000, visitor: "192.0.2.2" },
  ] as const;
  for (const { method, url, most, visitor } of limits) {
    const call = (from: string) => app.inject({ method, url, headers: { "x-forwarded-for": from } });
    for (let count = 1; count < most; count++) await call(visitor);
    expect((await call(visitor)).statusCode).not.toBe(429);
    const refusal = await call(visitor);
    expect(refusal.json()).toEqual({ code: "request.tooMany", error: expect.stringContaining(`More than ${most}`) });
    expect(Number(refusal.headers["retry-after"])).toBeGreaterThan(0);
    expect((await call("192.0.2.3")).statusCode).not.toBe(429);
  }
});

test("a rate limit lifts after its minute, though the date was set back", async () => {
  const { app, rig } = await startApp();
  const signIn = async () => (await app.inject({ method: "POST", url: "/api/auth/owner" })).statusCode;
  for (let count = 0; count < 120; count++) await signIn();
  rig.clock.setBack(3_600_000);
  rig.clock.jump(59_999);
  expect(await signIn()).toBe(429);
  rig.clock.jump(1);
  expect(await signIn()).not.toBe(429);
});

test("an oversized body or frame, and a socket from another site, are refused", async () => {
  const { url } = await startStack();
  const user = await enterPractice(url);
  const { status, body } = await user.call("PATCH", "/settings", { text: "x".repeat(257 * 1_024) });
  expect([status, body.error]).toEqual([413, expect.stringContaining("256 kB")]);
  const { socket } = await user.socket();
  socket.send("x".repeat(65 * 1_024));
  expect((await once(socket, "close"))[0]).toBe(1_009);
  const foreign = new WebSocket(`${url.replace("http", "ws")}/api/socket?token=${user.token}`, {
    origin: "https://other.example",
  });
  await expect(once(foreign, "open")).rejects.toThrow("403");
});

test("the landing figures are measured", async () => {
  const { url, drills } = await startStack();
  const user = await enterPractice(url);
  const figures = () => user.get("/instance/figures");
  const before = await figures();
  expect(before).toMatchObject({ cashbackPercent: 80, platformFeePercent: 0 });
  expect(before.responseMs).toBeGreaterThan(0);
  const socket = await user.socket();
  drills.post({ text: "one more" });
  await socket.next("new_post");
  expect((await figures()).postsPerDay).toBeGreaterThan(before.postsPerDay);
});

test("uptime falls while the node is silent", async () => {
  const { app, rig } = await startApp();
  const uptime = async () => (await app.inject("/api/instance/figures")).json().uptimePercent;
  await rig.clock.advance(10_000);
  expect(await uptime()).toBe(100);
  rig.node.close();
  await rig.clock.advance(60_000);
  expect(await uptime()).toBeLessThan(50);
});

test("settings are read as people write them, or refused by name", () => {
  expect(readAccessSettings({ TELEGRAM_ALLOWED_IDS: "1, 2,", TELEGRAM_BOT_USERNAME: "@wire_bot" })).toMatchObject({
    TELEGRAM_ALLOWED_IDS: ["1", "2"],
    TELEGRAM_BOT_USERNAME: "wire_bot",
  });
  const wrong = [
    { TELEGRAM_ALLOWED_IDS: "@ada" },
    { TELEGRAM_BOT_TOKEN: "secret" },
    { TELEGRAM_CLIENT_SECRET: "secret" },
    { TELEGRAM_OIDC_ISSUER: "http://issuer.example" },
    { PUBLIC_URL: "https://wire.example/app" },
    { PUBLIC_URL: "wire.example" },
  ];
  for (const env of wrong) expect(() => readAccessSettings(env)).toThrow(Object.keys(env)[0]);
});
