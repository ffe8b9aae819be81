import { createHmac } from "node:crypto";
import { expect, test } from "vitest";
import { readPostSettings } from "../../cli/wiring/post-settings";
import { authors } from "../../practice/social/cast";
import { callJson, enterPractice } from "../support/api-client";
import { startNet, startStack } from "../support/stack";
import { eventually } from "./support/social-rig";

const WEBHOOK_SECRET = "a-made-up-shared-secret";

test("every address of a source in the practice net's settings is the net's own", async () => {
  const net = await startNet();
  const settings = readPostSettings(net.env);
  const addresses = JSON.stringify(settings).match(/\w+:\/\/[^/"]+/g)!;
  expect(new Set(addresses.map((address) => new URL(address).host))).toEqual(new Set([new URL(net.url).host]));
});

test("the operator manages the watched accounts, others see the sources, and all hear of posts", async () => {
  const { url, net, drills, signIn } = await startStack({ env: { WEBHOOK_SECRET } });
  const [owner, guest] = [await enterPractice(url), await signIn("guest")];
  const socket = await guest.socket();
  const states = (sources: { state: string }[]) => sources.map(({ state }) => state);
  expect(states(await socket.next("source_status"))).toEqual(["connected", "connected", "connected", "idle"]);
  expect(await guest.get("/sources")).toMatchObject({ canManage: false, spending: null });
  expect(await owner.get("/sources")).toMatchObject({ canManage: true, spending: { spentUsd: 0.15, capUsd: 1_000 } });

  const named = (...handles: string[]) => ({ accounts: handles.map((handle) => ({ network: "x", handle })) });
  const { handle } = authors[1]!;
  const refused = [
    await guest.call("GET", "/watched"),
    await guest.call("POST", "/watched", named("nobody")),
    await guest.call("POST", "/watched/remove", named(handle)),
  ];
  expect(refused.map(({ body }) => body.code)).toEqual(Array(3).fill("auth.operatorOnly"));
  const bad = await owner.call("POST", "/watched", named("fine", "a OR from:b"));
  expect(bad).toMatchObject({ status: 400, body: { error: expect.stringContaining("accounts.1.handle") } });
  const added = await owner.call("POST", "/watched", named(" @Nobody ", "nobody", handle.toUpperCase()));
  expect(added.body).toEqual({ added: 1, already: 1 });
  expect((await owner.call("POST", "/watched/remove", named(handle, "launchcoin"))).body).toEqual({ removed: 1 });
  expect(await socket.next("changed")).toEqual({ resource: "watched" });
  await eventually(async () => (await owner.get("/watched")).filter(({ state }) => state !== "watching")).toMatchObject(
    [{ handle: "nobody", state: "unknown", reason: "X has no account with this handle." }],
  );
  expect((await owner.get("/watched"))[0]).toMatchObject({ handle: "launchcoin", automatic: true });

  const { postId } = drills.post({ text: "from both of X's streams" });
  expect((await socket.next("new_post")).id_str).toBe(postId);
  await eventually(async () => (await owner.get("/sources")).sources.map(({ posts }) => posts)).toEqual([1, 1, 0, 0]);
  await callJson(`${net.url}/drill/delete`, "POST", { postId });
  expect(await socket.next("posts_deleted")).toEqual({ ids: [postId] });
  expect(await (await guest.socket()).next("posts_deleted")).toEqual({ ids: [postId] });

  // Spacing and escapes that a parser would lose are part of what is signed.
  const body = `{ "posts": [{"url": "https://example.com/1", "text": "caf\\u00e9 🦦", "author": {"handle": "@desk"}}] }`;
  const timestamp = String(Math.floor(Date.now() / 1_000));
  const signature = `sha256=${createHmac("sha256", WEBHOOK_SECRET).update(`${timestamp}.${body}`).digest("hex")}`;
  const headers = { "content-type": "application/json", "x-mintwire-timestamp": timestamp };
  const send = (more = {}) =>
    fetch(`${url}/api/sources/webhook`, { method: "POST", body, headers: { ...headers, ...more } });
  expect((await send()).status).toBe(401);
  expect(await (await send({ "x-mintwire-signature": signature })).json()).toEqual({
    posts: 1,
    deleted: 0,
    repeat: false,
  });
  await eventually(() =>
    socket.messages.filter(({ type }) => type === "new_post").map(({ data }) => data.text),
  ).toEqual(["from both of X's streams", "café 🦦"]);
});
