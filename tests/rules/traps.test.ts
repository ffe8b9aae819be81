import { expect, test } from "vitest";
import { namedAddress } from "../../practice/chain/addresses";
import { crowd } from "../../practice/market/crowd";
import { ADA, startRules } from "./support";

type Rules = Awaited<ReturnType<typeof startRules>>;
const BOB = { screen_name: "bob", id_str: "2" };
const skipped = (reason: RegExp) => ({ outcome: "skipped", reason: expect.stringMatching(reason) });

const TRAPS: [string, (rules: Rules, mint: string) => unknown, RegExp][] = [
  ["a quote", ({ post, write }, mint) => post("Look", { quoted_tweet: write(mint, {}, BOB) }), /quoted post/],
  ["a repost", ({ post, write }, mint) => post(`RT @bob: ${mint}`, { quoted_tweet: write(mint, {}, BOB) }), /repost/],
  [
    "the post replied to",
    ({ post }, mint) => post("Nice", { in_reply_to_status_id_str: post(mint, {}, BOB).id_str }),
    /replies to/,
  ],
  ["a wallet's address", ({ post, rig }) => post(`Send to ${rig.wallet.address}`), /is a wallet/],
  [
    "several coins' addresses",
    async ({ post, launch }, mint) => post(`${mint} ${await launch()}`),
    /addresses of 2 coins/,
  ],
  ["a warning", ({ post }, mint) => post(`DON’T BUY ${mint}`), /warn.*don't buy/],
  [
    "a late post",
    ({ post, rig }, mint) => post(mint, { created_at: new Date(rig.clock.now() - 45_000).toISOString() }),
    /late, 45 s/,
  ],
  ["a catch-up", ({ rig, write }, mint) => rig.engine.posts.add([write(mint)], { missed: true }), /catch-up/],
  [
    "an edit that adds the address",
    ({ rig, post, write }, mint) =>
      rig.engine.posts.add([write(mint, { other_ids: [post("Soon").id_str], edited_at: new Date().toISOString() })]),
    /an edit/,
  ],
  [
    "a handle that has passed to another account",
    ({ post }, mint) => post(mint, {}, { ...ADA, id_str: "9" }),
    /another account/,
  ],
  ["an address that never appears", ({ post }) => post(namedAddress("nothing")), /did not know the address/],
  [
    "a hidden coin",
    async ({ post, user }, mint) => {
      await user.call("PATCH", "/settings", { hidden: { coins: [mint] } });
      post(mint);
    },
    /hidden this coin/,
  ],
  ["a freezable coin", async ({ post, launch }) => post(await launch({ freezable: true })), /freeze/],
  [
    "a coin with a transfer hook",
    ({ post, rig }) => {
      // A mint has its extensions from the start, so no time passes before it gets this one.
      const mint = rig.launch();
      const account = rig.world.chain.get(mint)!;
      account.data = Buffer.concat([account.data, Buffer.of(14, 0, 64, 0), Buffer.alloc(64, 1)]);
      post(mint);
    },
    /program on every transfer/,
  ],
  [
    "a coin over the fee cap",
    ({ post, rig }) => {
      const { mint } = rig.world.floor.launch({ launchpad: "believe", name: "Fee", symbol: "FEE", decayingFee: true });
      rig.world.chain.produceBlock();
      post(mint);
    },
    /above the limit/,
  ],
];

test.each(TRAPS)(
  "%s is skipped with its reason, and the rule still buys on a plain post",
  async (_, spring, reason) => {
    const rules = await startRules();
    const rule = await rules.arm("when @ada ca buy 0.1");
    await spring(rules, await rules.launch({ token2022: true }));
    expect(await rule.matches(3_500)).toMatchObject([skipped(reason)]);
    expect(await rules.user.get("/orders")).toEqual([]);

    const mint = await rules.launch();
    rules.post(`This drug is mine ${mint}`);
    expect((await rule.matches()).at(-1)).toMatchObject({ mint, outcome: "bought" });
  },
);

test("a post that two sources deliver buys once, also with a restart between them", async () => {
  const { rig, arm, post, launch, restart } = await startRules();
  const rule = await arm("when @ada ticker buy 0.1 max 5");
  const mint = await launch();
  const first = post("$PEPE");
  rig.engine.posts.add([{ ...first }]);
  await rig.clock.advance(1_000);
  await restart();
  rig.world.drills.move({ mint: await launch(), percent: 50 });
  rig.engine.posts.add([{ ...first }]);
  const matches = await rule.matches(3_000);
  expect(matches.filter(({ outcome }) => outcome === "bought")).toMatchObject([{ mint }]);
  expect(matches.filter(({ outcome }) => outcome === "skipped")).toMatchObject([
    skipped(/second time/),
    skipped(/on this post/),
  ]);
});

test("twenty copycats in one slot make one buy against max 1, and nineteen skips", async () => {
  const { rig, arm, user } = await startRules();
  const rule = await arm("when launch pump buy 0.1 max 1");
  for (let copy = 0; copy < 20; copy++) rig.world.floor.launch({ launchpad: "pump", name: "Copy", symbol: "COPY" });
  rig.world.chain.produceBlock();
  const matches = await rule.matches();
  expect(matches.filter(({ outcome }) => outcome === "skipped")).toMatchObject(Array(19).fill(skipped(/max of 1/)));
  expect(await user.get("/orders")).toMatchObject([{ status: "filled", origin: "rule" }]);
});

test("an address that the node does not know yet is bought once it does", async () => {
  const { rig, arm, post } = await startRules();
  const rule = await arm("when @ada ca buy 0.1");
  rig.node.drops = ({ method }) => method === "logsSubscribe" || method === "programSubscribe";
  const mint = rig.launch();
  const knownAt = rig.clock.now() + 1_500;
  rig.node.intercept = (method, [addresses], answer) => {
    const reply = answer();
    const hides = method === "getMultipleAccounts" && addresses[0] === mint && rig.clock.now() < knownAt;
    return hides ? { ...reply, value: addresses.map(() => null) } : reply;
  };
  post(mint);
  expect(await rule.matches(1_400)).toEqual([]);
  expect(await rule.matches()).toMatchObject([{ mint, outcome: "bought" }]);
});

test("a wallet's address beside the coin's does not stop the buy, and a renamed author is still followed", async () => {
  const { arm, post, launch } = await startRules();
  const rule = await arm("when @ada ca buy 0.1");
  const mint = await launch();
  post(`Tips to ${crowd[0]}, coin ${mint}`, {}, { ...ADA, screen_name: "lovelace" });
  expect(await rule.matches()).toMatchObject([{ mint, outcome: "bought" }]);
});
