import { expect, test } from "vitest";
import { shortAddress } from "../../protocol/solana/address";
import { restingRequestSchema } from "../../protocol/trading/automation";
import { toOrder } from "../../server/execution/order-store";
import { startFundsRig } from "../support/funds-rig";
import { makePost } from "../support/posts";
import { type Rig, SOL, startRig } from "../support/rig";

function publish(rig: Rig, handle: string, id_str = `bsky:did:plc:${handle}/3k`) {
  const post = makePost(`${handle} likes frogs`, { screen_name: handle, id_str: `id-${handle}` }, { id_str });
  rig.engine.posts.add([post]);
  return post;
}

test("an order remembers its post, and a position that of its first buy with one, until it closes", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  const ada = publish(rig, "ada").id_str;
  const bob = publish(rig, "bob").id_str;
  expect(await rig.buy(mint)).toMatchObject({ postId: null, postAuthor: null, preset: null });
  const remembered = { postId: ada, postAuthor: "ada", preset: 2 };
  expect(await rig.buy(mint, SOL / 10n, { postId: ada, preset: 2 })).toMatchObject(remembered);
  await rig.buy(mint, SOL / 10n, { postId: bob, preset: 3 });
  const { entryMarketCapUsd } = rig.positions()[0]!;
  expect(rig.positions()).toMatchObject([remembered]);

  await rig.restart();
  expect(rig.positions()).toMatchObject([{ ...remembered, entryMarketCapUsd }]);
  await rig.clock.advance(1_500);
  await rig.sell(mint, 100);
  const unseen = { postId: "never seen", postAuthor: null, preset: null };
  expect(await rig.buy(mint, SOL / 10n, { postId: "never seen" })).toMatchObject({ status: "filled", ...unseen });
  expect(rig.positions()).toMatchObject([unseen]);
});

test("a fill's market cap lies between those before and after it, and a position averages its buys", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  const marketCap = () => rig.positions()[0]!.marketcapUSD!;
  const first = await rig.buy(mint);
  const before = marketCap();
  const second = await rig.buy(mint, SOL / 10n);
  const after = marketCap();
  expect(second.marketCapUsd).toBeGreaterThan(before);
  expect(second.marketCapUsd).toBeLessThan(after);
  expect(rig.positions()[0]!.entryMarketCapUsd).toBeGreaterThan(first.marketCapUsd!);
  expect(rig.positions()[0]!.entryMarketCapUsd).toBeLessThan(second.marketCapUsd!);

  const sale = await rig.sell(mint, 50);
  expect(sale.marketCapUsd).toBeLessThan(after);
  expect(sale.marketCapUsd).toBeGreaterThan(marketCap());
  expect(await rig.buy(mint, 1_000n * SOL)).toMatchObject({ status: "refused", marketCapUsd: null });
});

test("the copy of a post outlives a restart, is its trader's alone, and loses its text with the post", async () => {
  const funds = await startFundsRig();
  const { rig } = funds;
  const post = publish(rig, "ada");
  const path = `/history/post?id=${encodeURIComponent(post.id_str)}`;
  const call = funds.client((await rig.engine.sessions.begin(rig.userId)).accessToken);
  expect(await call("GET", path)).toMatchObject({ status: 404, body: { code: "post.unknown" } });
  await rig.buy(rig.launch(), SOL / 10n, { postId: post.id_str });

  await funds.restart();
  const again = funds.client((await rig.engine.sessions.begin(rig.userId)).accessToken);
  const copy = { id: post.id_str, authorId: "id-ada", authorHandle: "ada", url: post.url, postedAt: post.created_at };
  expect((await again("GET", path)).body).toMatchObject({ ...copy, text: "ada likes frogs", deletedAt: null });
  expect((await (await funds.signIn("owner")).call("GET", path)).status).toBe(404);

  rig.engine.posts.remove([post.id_str]);
  expect((await again("GET", path)).body).toMatchObject({ ...copy, text: null, deletedAt: expect.any(String) });
});

test("a resting buy keeps its post, though the feed has forgotten it by the fill", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  const { marketCapUsd } = await rig.buy(mint);
  const postId = publish(rig, "ada").id_str;
  const request = { id: "dip", side: "buy", tokenAddress: mint, amountLamports: String(SOL / 10n), postId, preset: 1 };
  await rig.engine.resting.place(
    rig.userId,
    restingRequestSchema.parse({ ...request, marketCapUsd: marketCapUsd! * 1.2 }),
  );
  await rig.restart();
  await rig.clock.advance(1_500);
  rig.world.drills.move({ mint, percent: 30 });
  await rig.clock.advance(3_000);
  const [order] = (await rig.engine.orders.swapsOf(rig.userId, 1)).map(toOrder);
  expect(order).toMatchObject({ origin: "resting", status: "filled", postId, postAuthor: "ada", preset: 1 });
});

test("namesakes are told apart by name, or by mint once the name is shared too", async () => {
  const rig = await startRig();
  const king = rig.launch({ name: "Pepe the King" });
  expect((await rig.buy(king)).namesake).toBeNull();
  await rig.buy(rig.launch({ name: "Pepe Classic" }));
  expect((await rig.sell(king, 50)).namesake).toBe("Pepe the King");
  expect((await rig.engine.inbox.list(rig.userId))[0]!.title).toBe("Sold PEPE (Pepe the King)");
  await rig.buy(rig.launch({ name: "PEPE THE KING" }));
  expect(rig.positions().find(({ mint }) => mint === king)!.namesake).toBe(shortAddress(king));
});

test("the developer is said not to have sold only while every trade is heard", async () => {
  const rig = await startRig({ env: {} });
  const mint = rig.launch();
  await rig.buy(mint);
  await rig.clock.advance(3_000);
  expect(rig.positions()[0]!.developerSold).toBe(false);
  await rig.restart();
  expect(rig.positions()[0]!.developerSold).toBeNull();
});

test("a developer's sale that was heard before the buy is still known after a restart", async () => {
  const rig = await startRig({ env: {} });
  const mint = rig.launch();
  rig.world.drills.rug({ mint });
  await rig.clock.advance(1_000);
  await rig.buy(mint);
  expect(rig.positions()[0]!.developerSold).toBe(true);
  await rig.restart();
  await rig.clock.advance(1_000);
  expect(rig.positions()[0]!.developerSold).toBe(true);
});

test("with its trades unheard, a holding learns of the developer's sale from their wallet", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  await rig.buy(mint);
  await rig.clock.advance(3_000);
  expect(rig.positions()[0]!.developerSold).toBeNull();
  rig.world.drills.rug({ mint });
  await rig.clock.advance(20_000);
  expect(rig.positions()[0]!.developerSold).toBe(true);
  expect(rig.engine.coinLists.list({ mint })[0]!.warnings).toContain("Creator has sold");
  await rig.restart();
  await rig.clock.advance(1_000);
  expect(rig.positions()[0]!.developerSold).toBe(true);
});

test("a developer who is not known is never said not to have sold, and the holding's alert says that it is blind", async () => {
  const rig = await startRig({ env: {} });
  await rig.buy(rig.launch({ launchpad: "believe" }));
  await rig.clock.advance(5_000);
  expect(rig.positions()[0]!.developerSold).toBeNull();
  expect(rig.engine.coinAlerts.viewOf(rig.userId).alerts).toMatchObject([
    { condition: { on: "developerSold" }, blind: "This coin's developer is not known." },
  ]);
});
