import { expect, onTestFinished, test } from "vitest";
import { callJson } from "../support/api-client";
import { startStack } from "../support/stack";
import { cookieFrom } from "./support/access";
import { startIssuer } from "./support/oidc-issuer";
import { BOT_TOKEN, widgetLogin } from "./support/telegram";

async function start() {
  const issuer = await startIssuer();
  onTestFinished(issuer.close);
  const env = { ...issuer.env, TELEGRAM_BOT_TOKEN: BOT_TOKEN, TELEGRAM_ALLOWED_IDS: "7" };
  const { url, logLines } = await startStack({ mode: "live", env });
  const begin = () => callJson(`${url}/api/auth/oidc/begin`, "POST");
  async function visitIssuer() {
    const begun = await begin();
    const [, back = ""] = /href="(.*?)"/.exec(await (await fetch(begun.body.url)).text()) ?? [];
    return { query: new URL(back).search, cookie: cookieFrom(begun) };
  }
  const finish = ({ query, cookie }: { query: string; cookie: Record<string, string> }) =>
    callJson(`${url}/api/auth/oidc/finish`, "POST", { query }, cookie);
  return { url, logLines, issuer, begin, visitIssuer, finish };
}

test("the code flow signs in the user that the id claim names, once", async () => {
  const { url, visitIssuer, finish } = await start();
  expect((await callJson(`${url}/api/instance`)).body.signIn).toEqual({ practice: false, telegram: "oidc" });
  const returned = await visitIssuer();
  const { body } = await finish(returned);
  expect(body.user).toMatchObject({ username: "ada", account: "telegram" });
  expect((await finish(returned)).status).toBe(401);
  // A bot that moves from the widget to OIDC keeps its users.
  expect((await callJson(`${url}/api/auth/telegram-login`, "POST", widgetLogin({ id: 7 }))).body.user.id).toBe(
    body.user.id,
  );
});

test("an answer that is wrong in any way signs nobody in", async () => {
  const { issuer, logLines, visitIssuer, finish } = await start();
  const faults: [Partial<typeof issuer.next>, string][] = [
    [{ wrongKey: true }, "could not be verified"],
    [{ claims: { aud: "another bot" } }, "could not be verified"],
    [{ claims: { iss: "another issuer" } }, "could not be verified"],
    [{ claims: { exp: 1_000 } }, "could not be verified"],
    [{ claims: { id: undefined, sub: "7" } }, "could not be verified"],
    [{ claims: { id: 9 } }, "private"],
    [{ declines: true }, "cancelled"],
  ];
  for (const [fault, cause] of faults) {
    Object.assign(issuer.next, { claims: {}, wrongKey: false, declines: false }, fault);
    expect((await finish(await visitIssuer())).body.error).toContain(cause);
  }
  issuer.next.declines = false;
  const [mine, theirs] = [await visitIssuer(), await visitIssuer()];
  for (const cookie of [mine.cookie, {}])
    expect((await finish({ ...theirs, cookie })).body.error).toContain("another browser");
  expect(logLines.join()).not.toContain(issuer.env.TELEGRAM_CLIENT_SECRET);
});

test("an issuer that is down is named as the cause", async () => {
  const { issuer, begin } = await start();
  await issuer.close();
  expect((await begin()).body.error).toContain("Telegram cannot be reached");
});
