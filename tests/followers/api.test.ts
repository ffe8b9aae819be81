import { expect, test } from "vitest";
import { authors, drillAuthor, followedBy } from "../../practice/social/cast";
import { enterPractice } from "../support/api-client";
import { startStack } from "../support/stack";

test("the operator alone builds the index, and posts then name their author's smart followers", async () => {
  const { url, drills, signIn } = await startStack();
  const [operator, guest] = [await enterPractice(url), await signIn("guest")];
  const socket = await guest.socket();
  async function followersOnNextPost() {
    const { postId } = drills.post({ text: "gm" });
    const { user } = await socket.next("new_post", ({ id_str }) => id_str === postId);
    return user.smart_followers?.map(({ username }) => username).sort() ?? null;
  }
  expect(await followersOnNextPost()).toBeNull();

  const handles = authors.map(({ handle }) => `@${handle.toUpperCase()}`);
  const orders = ["accounts", "accounts/remove", "crawl", "crawl/pause", "crawl/resume", "crawl/cancel", "expire"];
  const refusals = [await guest.call("GET", "/followers")];
  for (const order of orders) refusals.push(await guest.call("POST", `/followers/${order}`, { handles }));
  expect(new Set(refusals.map(({ body }) => body.code))).toEqual(new Set(["auth.operatorOnly"]));

  const add = (given: string[]) => operator.call("POST", "/followers/accounts", { handles: given });
  expect((await add(["fine", "Ada Lane"])).body.error).toContain("handles.1: must be an X handle");
  expect((await add(handles)).body).toEqual({ added: authors.length, already: 0 });
  const tooMany = Array.from({ length: 2_000 }, (_, at) => `extra${at}`);
  expect((await add(tooMany)).body).toMatchObject({ code: "watched.limit" });

  for (const step of ["profiles", "lists"]) {
    const { quote } = await operator.get("/followers");
    const confirm = (body: object) => operator.call("POST", "/followers/crawl", { quoteId: quote.id, ...body });
    expect((await confirm({})).status).toBe(400);
    expect((await confirm({ limitCents: quote.suggestedLimitCents })).status).toBe(200);
    const finished = { step, state: "finished", spentCents: quote.costCents };
    await expect
      .poll(async () => (await operator.get("/followers")).crawl, { timeout: 30_000 })
      .toMatchObject(finished);
  }
  const fans = authors.filter((author) => followedBy(author).includes(drillAuthor)).map(({ handle }) => handle);
  expect(fans.length).toBeGreaterThan(0);
  // The post from before the crawl is sent again with its count.
  await socket.next("recent_posts", (posts) =>
    posts.some(({ text, user }) => text === "gm" && user.smart_followers?.length === fans.length),
  );
  expect(await followersOnNextPost()).toEqual(fans.sort());
});
