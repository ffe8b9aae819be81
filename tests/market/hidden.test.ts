import { expect, test } from "vitest";
import { enterPractice } from "../support/api-client";
import { scriptLaunch, wallet } from "../support/market";
import { startRig } from "../support/rig";
import { startStack } from "../support/stack";

const mintsOf = (coins: { mint: string }[]) => coins.map(({ mint }) => mint);

test("what a user hides leaves their lists and their posts' leaders, but not their holdings or others' lists", async () => {
  const { url, engine, drills, signIn } = await startStack();
  const user = await enterPractice(url);
  const socket = await user.socket();
  const stranger = await (await signIn("stranger")).socket();
  const { postId } = drills.post({ text: "frogs" });
  const small = drills.launch({ symbol: "SMALL", postId });
  const big = drills.launch({ symbol: "BIG", postId });
  drills.move({ mint: big.mint, percent: 50 });
  const hide = (hidden: object) => user.call("PATCH", "/settings", { hidden });
  const search = async (query: object, from = socket) => {
    from.send("search_tokens", query);
    return mintsOf(await from.next("search_tokens_response"));
  };
  socket.send("watch_posts", { postIds: [postId], held: big.mint });
  socket.send("subscribe_lists", { queries: [{ list: "new" }] });
  await socket.next("post_coins", ([post]) => post?.count === 2 && post.leader.mint === big.mint);
  socket.messages.length = 0;

  await hide({ coins: { add: [big.mint] } });
  const [card] = await socket.next("post_coins", ([post]) => post?.count === 1);
  expect(card).toMatchObject({ leader: { mint: small.mint }, held: { mint: big.mint, isListed: false } });
  await socket.next("token_refresh", (coins) => mintsOf(coins).join() === small.mint);
  expect(await search({ postId })).toEqual([small.mint]);
  expect(socket.messages).toContainEqual(expect.objectContaining({ query: { postId }, hidden: 1 }));
  for (const query of [{ mint: big.mint }, { mints: [big.mint] }, { text: "big" }])
    expect(await search(query)).toEqual([big.mint]);
  expect(await search({ list: "new" }, stranger)).toEqual([big.mint, small.mint]);

  await hide({ developers: { add: [small.creator] } });
  const later = drills.launch({ symbol: "LATER", creator: small.creator });
  await expect.poll(() => engine.coins.get(later.mint)).toBeDefined();
  await socket.next("post_coins", (posts) => posts.length === 0);
  expect(socket.messages).toContainEqual({ type: "post_coins", data: [], without: [postId] });
  expect(await search({ list: "new" })).toEqual([]);
  expect(await user.get("/hidden")).toEqual({
    coins: [{ address: big.mint, symbol: "BIG" }],
    developers: [{ address: small.creator, symbol: "LATER" }],
  });

  expect((await socket.trade({ side: "buy", tokenAddress: big.mint })).status).toBe("filled");
  expect(await search({ postId })).toEqual([big.mint]);
  await hide({ developers: { remove: [small.creator] } });
  expect(await search({ list: "new" })).toEqual([later.mint, big.mint, small.mint]);
});

test("coins are hidden before a list is cut short", async () => {
  const rig = await startRig();
  const mints = Array.from({ length: 62 }, () => scriptLaunch(rig).mint).reverse();
  await rig.clock.advance(1_000);
  const hiding = { key: "mine", hides: ({ mint }: { mint: string }) => mints.indexOf(mint) < 2 };
  expect(mintsOf(rig.engine.coinLists.list({ list: "new" }))).toEqual(mints.slice(0, 60));
  expect(mintsOf(rig.engine.coinLists.list({ list: "new" }, hiding))).toEqual(mints.slice(2));
});

test("the oldest hidden coin makes room, a developer never does, and both lists outlive a restart", async () => {
  const rig = await startRig();
  const [extra, ...full] = Array.from({ length: 1_001 }, (_, at) => wallet(`hidden ${at}`));
  const hide = (hidden: object) => rig.engine.settings.change(rig.userId, { hidden });
  await hide({ coins: full, developers: full });
  await hide({ coins: { add: [extra] } });
  await expect(hide({ developers: { add: [extra] } })).rejects.toThrow("at most 1000 wallets");
  await expect(hide({ coins: { add: ["pepe"] } })).rejects.toThrow("not a Solana address");
  await rig.restart();
  expect((await rig.engine.settings.of(rig.userId)).hidden).toEqual({
    coins: [...full.slice(1), extra],
    developers: full,
  });
});
