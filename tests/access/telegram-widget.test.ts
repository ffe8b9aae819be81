import Fastify from "fastify";
import { expect, onTestFinished, test } from "vitest";
import { telegramLoginSchema } from "../../protocol/accounts/user";
import { TelegramWidget } from "../../server/accounts/telegram-widget";
import { apiClient, callJson } from "../support/api-client";
import { corpusFiles, corpusJson, corpusTest } from "../support/corpus";
import { startStack } from "../support/stack";
import { CAPS, cookieFrom, restart } from "./support/access";
import { asQuery, BOT_TOKEN, widgetLogin } from "./support/telegram";

const startLive = (env = {}) =>
  startStack({ mode: "live", env: { TELEGRAM_BOT_TOKEN: BOT_TOKEN, TELEGRAM_ALLOWED_IDS: "7, 8", ...env } });
const logIn = (url: string, body: object, headers = {}) =>
  callJson(`${url}/api/auth/telegram-login`, "POST", body, headers);
const secondsAgo = (seconds: number) => Math.floor(Date.now() / 1_000) - seconds;

corpusTest("agrees with other libraries' vectors", () => {
  const files = corpusFiles("telegram").map((name) => corpusJson("telegram", name));
  expect(files.length).toBeGreaterThan(1);
  for (const { dummy_bot_token: token, cases } of files) {
    for (const { payload, hash_valid } of cases) {
      const clock = { now: () => payload.auth_date * 1_000, after: () => () => {} };
      const widget = new TelegramWidget({ token, username: "bot", apiUrl: "" }, clock);
      const verify = () => widget.verify(telegramLoginSchema.parse(payload));
      if (hash_valid) expect(verify().person.id).toBe(String(payload.id));
      else expect(verify).toThrow("not signed by Telegram");
    }
  }
});

test("the hash covers every received field, and an old or future sign-in is refused", async () => {
  const { url } = await startLive();
  const photo_url = "https://t.me/i/userpic/320/ada.jpg";
  const login = widgetLogin({ id: 7, last_name: "Lovelace 🧮", username: "ada", photo_url, added_later: "x" });
  const refused: [object, string][] = [
    [{ ...login, id: 8 }, "not signed"],
    [{ ...login, last_name: undefined }, "not signed"],
    [{ ...login, extra: "1" }, "not signed"],
    [{ ...login, hash: "é".repeat(64) }, "not signed"],
    [widgetLogin({ id: 7 }, "1:another-bot"), "not signed"],
    [widgetLogin({ id: 7, auth_date: secondsAgo(601) }), "expired"],
    [widgetLogin({ id: 7, auth_date: secondsAgo(-3_600) }), "future"],
    [widgetLogin({ id: 7, first_name: "Ada\nid=8" }), "one line"],
    [{ ...login, hash: undefined }, "hash"],
  ];
  for (const [body, cause] of refused) expect((await logIn(url, body)).body.error).toContain(cause);

  const { body } = await logIn(url, login);
  expect(body).toMatchObject({
    isNew: true,
    user: { username: "ada", photoUrl: photo_url, subscriptionStatus: "active" },
  });
  expect((await apiClient(url, body.user.accessToken).call("GET", "/wallets")).status).toBe(200);
  const again = await logIn(url, { ...widgetLogin({ id: "7" }), username: null });
  expect(again.body).toMatchObject({ isNew: false, user: { id: body.user.id, username: "Ada", photoUrl: null } });
});

test("a sign-in works once: in a race, in another letter case, and after a restart", async () => {
  const stack = await startLive();
  const login = widgetLogin({ id: 7 });
  const race = await Promise.all(
    [login, login, { ...login, hash: login.hash.toUpperCase() }].map((body) => logIn(stack.url, body)),
  );
  expect(race.map(({ status }) => status).sort()).toEqual([200, 401, 401]);
  expect((await logIn((await restart(stack)).url, login)).body.error).toContain("used already");
});

test("only the owner and the listed ids enter, and leaving the list ends sessions and keys", async () => {
  const stack = await startLive({ TELEGRAM_OWNER_ID: "1" });
  expect((await logIn(stack.url, widgetLogin({ id: 9 }))).body).toMatchObject({
    code: "auth.notAllowed",
    error: expect.stringContaining("id, 9,"),
  });
  expect((await logIn(stack.url, widgetLogin({ id: 1 }))).body.user.account).toBe("owner");
  const entered = await logIn(stack.url, widgetLogin({ id: 8 }));
  const token = entered.body.user.accessToken;
  const { key } = (await apiClient(stack.url, token).call("POST", "/api-keys", { name: "bot", ...CAPS })).body;

  const { url } = await restart(stack, { TELEGRAM_ALLOWED_IDS: "7" });
  for (const bearer of [token, key]) expect((await apiClient(url, bearer).call("GET", "/wallets")).status).toBe(401);
  expect((await callJson(`${url}/api/auth/refresh`, "GET", undefined, cookieFrom(entered))).status).toBe(401);
});

test("with billing on, anyone enters and starts inactive", async () => {
  const { url } = await startLive({
    TREASURY_ADDRESS: "9WzDXwBbmkg8ZTbNMqUxvQRAyrZzDsGYdLVL9zYtAWWM",
    TELEGRAM_OWNER_ID: "1",
  });
  expect((await logIn(url, widgetLogin({ id: 9 }))).body.user.subscriptionStatus).toBe("inactive");
  expect((await logIn(url, widgetLogin({ id: 1 }))).body.user.subscriptionStatus).toBe("active");
});

test("the callback signs in and redirects, and leaves refusals and other sites' links to the login page", async () => {
  const { url } = await startLive();
  const visit = (query: string, headers = {}) =>
    fetch(`${url}/api/auth/telegram-callback?${query}`, { redirect: "manual", headers });
  const query = asQuery(widgetLogin({ id: 7, last_name: "de la Tour & Co" }));
  const first = await visit(query);
  expect(first.headers.get("location")).toBe("/onboarding");
  expect((await callJson(`${url}/api/auth/refresh`, "GET", undefined, cookieFrom(first))).body.user.username).toBe(
    "Ada",
  );
  expect((await visit(asQuery(widgetLogin({ id: 7 })))).headers.get("location")).toBe("/dashboard/twitter-feed");
  expect((await visit(query)).status).toBe(401);
  expect((await visit(query, { accept: "text/html" })).headers.get("location")).toBe(`/login?${query}`);
  const linked = await visit(asQuery(widgetLogin({ id: 8 })), { "sec-fetch-site": "none" });
  expect([linked.status, cookieFrom(linked).cookie]).toEqual([302, ""]);
  expect((await callJson(`${url}/api/auth/telegram-callback`, "POST", widgetLogin({ id: 8 }))).status).toBe(200);
});

test("signing in again takes only the same account", async () => {
  const { url } = await startLive();
  const authorization = `Bearer ${(await logIn(url, widgetLogin({ id: 7 }))).body.user.accessToken}`;
  expect((await logIn(url, widgetLogin({ id: 8 }), { authorization })).body.error).toContain("not the account");
  expect((await logIn(url, widgetLogin({ id: 7 }), { authorization })).status).toBe(200);
});

test("the bot's name is asked of Telegram once, and a failure shows no token", async () => {
  const replies = [{ ok: false }, { ok: true, result: { username: "wire_bot" } }];
  const botApi = Fastify({ forceCloseConnections: true });
  botApi.get("/*", ({ url }) => (url === `/bot${BOT_TOKEN}/getMe` && replies.shift()) || {});
  onTestFinished(() => botApi.close());
  const { url, logLines } = await startLive({ TELEGRAM_API_URL: await botApi.listen({ host: "127.0.0.1", port: 0 }) });
  const ask = async () => (await callJson(`${url}/api/auth/telegram-bot`)).body;
  const { error } = await ask();
  expect(error).toContain("TELEGRAM_BOT_USERNAME");
  expect(error + logLines.join()).not.toContain(BOT_TOKEN);
  expect([await ask(), await ask()]).toEqual([{ username: "wire_bot" }, { username: "wire_bot" }]);
});
