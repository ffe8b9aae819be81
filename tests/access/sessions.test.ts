import { once } from "node:events";
import { expect, test } from "vitest";
import { Admission } from "../../server/accounts/admission";
import { requireFreshSignIn } from "../../server/accounts/caller";
import { OwnerTokens } from "../../server/accounts/owner-tokens";
import { Sessions } from "../../server/accounts/sessions";
import { Users } from "../../server/accounts/users";
import { openDatabase } from "../../server/store/database";
import { apiClient, callJson } from "../support/api-client";
import { unreachable } from "../support/in-process-node";
import { SOL, startRig } from "../support/rig";
import { startStack } from "../support/stack";
import { VirtualClock } from "../support/virtual-clock";
import { cookieFrom, restart } from "./support/access";

const MINUTE = 60_000;

async function startSession() {
  const [db, clock] = [await openDatabase(":memory:"), new VirtualClock()];
  const admission = new Admission({ ownerId: undefined, allowedIds: [] }, { enabled: false });
  const sessions = new Sessions(db, Buffer.alloc(32, 1), admission, clock);
  const { id } = await new Users(db, clock).admit("owner", { username: "Owner", photoUrl: null });
  return { clock, sessions, grant: await sessions.begin(id) };
}

test("two tabs that refresh with one cookie get the same new one", async () => {
  const { clock, sessions, grant } = await startSession();
  const [a, b] = await Promise.all([sessions.refresh(grant.refreshToken), sessions.refresh(grant.refreshToken)]);
  expect(a.refreshToken).not.toBe(grant.refreshToken);
  expect(b.refreshToken).toBe(a.refreshToken);
  await clock.advance(3 * MINUTE);
  expect((await sessions.refresh(b.refreshToken)).userId).toBe(grant.userId);
});

test("a replaced cookie that comes back late ends the session; a wrong one ends nothing", async () => {
  const { clock, sessions, grant } = await startSession();
  const next = await sessions.refresh(grant.refreshToken);
  await clock.advance(2 * MINUTE);
  await expect(sessions.refresh(`${grant.sessionId}.wrong`)).rejects.toThrow("sign in");
  await sessions.end(`${grant.sessionId}.wrong`);
  await sessions.verify(next.accessToken);
  await expect(sessions.refresh(grant.refreshToken)).rejects.toThrow("sign in");
  await expect(sessions.verify(next.accessToken)).rejects.toThrow("sign in");
});

test("an access token lasts 15 minutes, and an unused cookie 30 days", async () => {
  const { clock, sessions, grant } = await startSession();
  await clock.advance(15 * MINUTE);
  await expect(sessions.verify(grant.accessToken)).rejects.toThrow("sign in");
  const next = await sessions.refresh(grant.refreshToken);
  await clock.advance(30 * 24 * 60 * MINUTE);
  await expect(sessions.refresh(next.refreshToken)).rejects.toThrow("sign in");
});

test("only signing in again makes a session fresh, and not for tokens from before", async () => {
  const { clock, sessions, grant } = await startSession();
  const fresh = async (token: string) => requireFreshSignIn(await sessions.verify(token), clock);
  await clock.advance(6 * MINUTE);
  const before = await sessions.refresh(grant.refreshToken);
  await expect(fresh(before.accessToken)).rejects.toThrow("sign in again");
  const renewed = await sessions.renew(grant.sessionId);
  await fresh(renewed.accessToken);
  await expect(fresh(before.accessToken)).rejects.toThrow("sign in again");
  await expect(sessions.refresh(before.refreshToken)).rejects.toThrow("sign in");
});

test.each(["cookie", "bearer token"])("logout by %s ends that session and its socket, and no other", async (way) => {
  const { url } = await startStack();
  const enter = () => callJson(`${url}/api/auth/practice`, "POST");
  const [leaving, staying] = [await enter(), await enter()];
  expect(leaving.headers.get("set-cookie")).toMatch(/HttpOnly; SameSite=Strict/);
  const client = apiClient(url, leaving.body.user.accessToken);
  const closed = once((await client.socket()).socket, "close");
  const headers = way === "cookie" ? cookieFrom(leaving) : { authorization: `Bearer ${client.token}` };
  await callJson(`${url}/api/auth/logout`, "POST", undefined, headers);

  expect((await closed)[0]).toBe(4_001);
  expect((await client.call("GET", "/wallets")).status).toBe(401);
  const refresh = async (headers: Record<string, string>, query = "") =>
    (await callJson(`${url}/api/auth/refresh?isAuthenticated=true${query}`, "GET", undefined, headers)).status;
  expect(await refresh(cookieFrom(leaving))).toBe(401);
  expect(await refresh(cookieFrom(staying))).toBe(200);
  expect([await refresh({}), await refresh({}, "&optional=true")]).toEqual([401, 204]);
});

test("a first practice sign-in waits for the practice net, and stores no trader if that never answers", async () => {
  const { engine, node, clock, db, lamportsOnChain } = await startRig();
  await db.updateTable("users").set({ identity: "someone else" }).execute();
  const answering = node.intercept;
  // As with a call that timed out, the net does the work and the answer is lost.
  node.intercept = (method, _, answer) => {
    const result = answer();
    if (method === "requestAirdrop") throw unreachable();
    return result;
  };
  const refused = expect(engine.signIns.asPracticeTrader()).rejects.toThrow("cannot be reached");
  await clock.advance(21_000);
  await refused;
  expect(await engine.users.idOf("practice")).toBeUndefined();

  const entry = engine.signIns.asPracticeTrader();
  await clock.advance(2_000);
  node.intercept = answering;
  await clock.advance(1_000);
  expect(await entry).toMatchObject({ isNew: true });
  const wallets = engine.wallets.of((await engine.users.idOf("practice"))!);
  expect(wallets.map(({ address }) => lamportsOnChain(address))).toEqual([10n * SOL, 10n * SOL]);
});

test("an owner link works once, for 15 minutes, on its own server", async () => {
  const stack = await startStack({ mode: "live" });
  const issue = (ageMs = 0, key = stack.engine.masterKey) =>
    new OwnerTokens(key, { now: () => Date.now() - ageMs, after: () => () => {} }).issue();
  const enter = async (url: string, token: string) => (await callJson(`${url}/api/auth/owner`, "POST", { token })).body;
  expect((await callJson(`${stack.url}/api/auth/practice`, "POST")).status).toBe(403);
  expect((await enter(stack.url, await issue(15 * MINUTE))).error).toContain("expired");
  expect((await enter(stack.url, await issue(0, Buffer.alloc(32)))).error).toContain("another server");
  const token = await issue();
  const { user } = await enter(stack.url, token);
  expect(user).toMatchObject({ account: "owner", subscriptionStatus: "active" });
  expect((await enter(stack.url, user.accessToken)).code).toBe("auth.invalid");

  const { url } = await restart(stack);
  expect((await enter(url, token)).error).toContain("used already");
  expect((await enter(url, await issue())).user.id).toBe(user.id);
});
