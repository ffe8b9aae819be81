import { expect, test } from "vitest";
import { defaultSettings } from "../../protocol/accounts/default-settings";
import type { Post } from "../../protocol/posts/post";
import { scriptLaunch } from "../support/market";
import { makePost } from "../support/posts";
import { startRig } from "../support/rig";
import { startStack } from "../support/stack";

async function startWithPosts() {
  const rig = await startRig();
  return {
    rig,
    post(text: string, more: Partial<Post> = {}) {
      const post = makePost(text, {}, { created_at: new Date(rig.clock.now()).toISOString(), ...more });
      rig.engine.posts.add([post]);
      return post.id_str;
    },
    launch(symbol: string, name = symbol) {
      const launch = scriptLaunch(rig, { symbol, name });
      launch.endSlot();
      return launch;
    },
    linked: (postId: string) => rig.engine.coinLists.list({ postId }),
  };
}

test("ranks by evidence, and says which came first", async () => {
  const { rig, post, launch, linked } = await startWithPosts();
  const early = launch("HIPPO");
  await rig.clock.advance(5_000);
  const named = launch("REAL");
  await rig.clock.advance(3_000);
  const postId = post(`Meet Moo Deng, the $hippo. This is it: ${named.mint}`);
  await rig.clock.advance(4_000);
  const byName = launch("MD", "moo-deng");
  launch("THIS");
  launch("MOO");
  launch("HIPPOS");

  expect(linked(postId)).toMatchObject([
    { mint: named.mint, link: "address", secondsAfterPost: -3 },
    { mint: early.mint, link: "ticker", secondsAfterPost: -8, firstOfPost: true },
    { mint: byName.mint, link: "name", secondsAfterPost: 4 },
  ]);
  expect(linked(postId).filter(({ firstOfPost }) => firstOfPost)).toHaveLength(1);
});

test("a ticker links however it is written, and a name is found however it is typed", async () => {
  const { rig, post, launch, linked } = await startWithPosts();
  const { mint } = launch("WIF", "Café");
  for (const text of ["＄WIF", "刚买了$WIF", "$WIFを買った", "$WIF를 샀다"])
    expect(linked(post(text)), text).toMatchObject([{ mint, link: "ticker" }]);
  expect(linked(post("今天的CAFE很好"))).toMatchObject([{ mint, link: "name" }]);

  const long = "Supercalifragilisticexpialidocio";
  const named = { cafe: mint, "wait...what": launch("WW", "wait...what").mint, [long]: launch("SUP", long).mint };
  for (const [text, found] of Object.entries(named))
    expect(rig.engine.coinLists.list({ text }), text).toMatchObject([{ mint: found }]);
});

test("a ticker or a name counts only near the post's time", async () => {
  const { rig, post, launch, linked } = await startWithPosts();
  const { mint } = launch("WALRUS");
  const minutesAway = (minutes: number) => ({ created_at: new Date(rig.clock.now() + minutes * 60_000).toISOString() });
  const found = (text: string, minutes: number) => linked(post(text, minutesAway(minutes))).length;
  expect([-31, -29, 29, 31].map((minutes) => found("$WALRUS", minutes))).toEqual([0, 1, 1, 0]);
  expect([-11, -9, 0.5, 2].map((minutes) => found("a walrus", minutes))).toEqual([0, 1, 1, 0]);
  expect(found("@walrus https://example.com/walrus", 0)).toBe(0);
  expect(found(mint, 600)).toBe(1);
  expect(linked(post("It is live", { token: { mint } }))).toMatchObject([{ mint, link: "address" }]);
});

test("of launches in one second, the earlier slot is first and the later one is the copy", async () => {
  const { post, launch, linked } = await startWithPosts();
  const [first, second] = [launch("TWIN"), launch("TWIN")];
  const coins = linked(post(`$TWIN ${second.mint}`));
  expect(coins[0]!.created_at).toBe(coins[1]!.created_at);
  expect(coins.map(({ mint, firstOfPost, warnings }) => [mint, firstOfPost, warnings])).toEqual([
    [second.mint, undefined, ["Copied ticker"]],
    [first.mint, true, []],
  ]);
});

test("the leader is the largest coin with the best evidence", async () => {
  const { rig, post, launch } = await startWithPosts();
  const postId = post("$OTTER is a sea otter");
  const [small, large, weak] = [launch("OTTER"), launch("OTTER"), launch("SEA", "Sea Otter")];
  large.buy(large.creator, 2);
  weak.buy(weak.creator, 9);
  small.endSlot();
  await rig.engine.coinLists.prepare({ postId });
  expect(rig.engine.coinLists.summaryOf(postId)).toMatchObject({ count: 3, leader: { mint: large.mint } });
  const { marketCap } = rig.engine.coinLists.summaryOf(postId)!.leader;
  const filters = { ...defaultSettings.tokenFilters, marketCap: { min: null, max: marketCap! - 1 } };
  expect(rig.engine.coinLists.summaryOf(postId, { filters, held: large.mint })).toMatchObject({
    count: 1,
    leader: { mint: small.mint },
    held: { mint: large.mint, marketCap, isListed: false },
  });
  expect(rig.engine.coinLists.summaryOf(post("Nothing here"))).toBeNull();
});

test("the socket pushes a post's coins as they launch, and answers the search with whole lists", async () => {
  const { drills, signIn } = await startStack();
  const client = await (await signIn("ann")).socket();
  const { postId } = drills.post({ text: "Good morning" });
  await client.next("new_post");
  client.send("watch_posts", { postIds: [postId] });
  client.send("search_tokens", { postId });
  expect(await client.next("search_tokens_response")).toEqual([]);
  client.send("subscribe", { postId });
  const mints = ["ONE", "TWO"].map((symbol) => drills.launch({ symbol, postId }).mint);

  const list = await client.next("token_refresh", (coins) => coins.length === 2);
  expect(list.map(({ mint }) => mint).sort()).toEqual(mints.sort());
  expect(list.map(({ link }) => link)).toEqual(["citation", "citation"]);
  expect(await client.next("post_coins", ([summary]) => summary?.count === 2)).toMatchObject([{ postId }]);
});
