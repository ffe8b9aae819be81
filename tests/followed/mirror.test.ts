import { expect, test } from "vitest";
import { crowd } from "../../practice/market/crowd";
import { addPaperWallet } from "../paper/support";
import { SOL } from "../support/rig";
import { startFollowing, WHALE } from "./support";

const LINE = 'when wallet "Big Whale" buy 0.3 mirror';

/** The rule has copied one buy, and so has reached its max. */
async function startMirroring() {
  const following = await startFollowing();
  const { rig, arm, launch, buys, notices } = following;
  const mint = await launch();
  const rule = await arm(LINE);
  buys(mint);
  await rig.clock.advance(1_500);
  const bought = Number(rig.tokensOnChain(mint));
  return {
    ...following,
    mint,
    rule,
    /** The part of the rule's buy that is left once this much time has passed. */
    async left(afterMs = 1_500) {
      await rig.clock.advance(afterMs);
      return Number((Number(rig.tokensOnChain(mint)) / bought).toFixed(6));
    },
    warnings: () => notices.filter(({ kind }) => kind === "warning").map(({ body }) => body),
  };
}

test("each sale is mirrored once, past the rule's max and a restart, until the user ends the rule", async () => {
  const { user, mint, rule, sells, left, restart, sales, warnings } = await startMirroring();
  expect(await rule.view()).toMatchObject({ status: "done", mirroring: [mint] });
  sells(mint, 50n);
  expect(await left(8_000)).toBe(0.5);
  await restart();
  expect(await left(5_000)).toBe(0.5);
  sells(mint, 20n);
  expect(await left()).toBe(0.4);
  expect(await sales()).toMatchObject([
    { origin: "rule", status: "filled", reason: "Big Whale sold 50% of its holding." },
    { origin: "rule", status: "filled", reason: "Big Whale sold 20% of its holding." },
  ]);

  expect((await user.call("DELETE", `/automations/rules/${rule.id}`)).body.mirroring).toEqual([]);
  await restart();
  sells(mint, 100n);
  expect(await left(5_000)).toBe(0.4);
  expect(warnings()).toEqual([]);
});

test("only what the rule bought and still holds is sold", async () => {
  const { rig, mint, sells, left, rule } = await startMirroring();
  const byHand = Number((await rig.buy(mint, SOL / 2n)).fill!.tokensRaw);
  await rig.sell(mint, 50);
  sells(mint, 100n);
  await left(2_500);
  expect(Number(rig.tokensOnChain(mint)) / byHand).toBeCloseTo(0.5, 6);
  expect((await rule.view()).mirroring).toEqual([]);
});

test("sales while the server is down or deaf are caught up, and a transfer is told of and sells nothing", async () => {
  const { rig, mint, sells, buys, transfer, left, restart, warnings } = await startMirroring();
  await restart(async () => {
    sells(mint, 50n);
    buys(mint);
  });
  expect(await left(6_000)).toBe(0.5);
  rig.node.drops = ({ method }) => method === "logsSubscribe";
  sells(mint, 50n);
  expect(await left(6_000)).toBe(0.25);
  expect(warnings()).toEqual([]);
  transfer(mint, WHALE, crowd[0]!, rig.tokensOnChain(mint, WHALE));
  expect(await left(10_000)).toBe(0.25);
  expect(warnings()).toEqual([expect.stringContaining("100% of Big Whale's holding left it by a transfer")]);
});

test.each(["is too long", "cannot be read"])("a history that %s is told of", async (fault) => {
  const { rig, mint, sells, transfer, left, restart, warnings } = await startMirroring();
  await restart(async () => {
    sells(mint, 50n);
    if (fault === "is too long") for (let gift = 0; gift < 20; gift++) transfer(mint, crowd[1]!, WHALE, 1n);
    else rig.node.intercept = (method, _, answer) => (method === "getSignaturesForAddress" ? [] : answer());
  });
  expect(await left(fault === "is too long" ? 5_000 : 35_000)).toBe(1);
  expect(warnings()).toEqual([expect.stringContaining("a sale may have been missed")]);
});

test("sales while the buy is confirming are made once it fills, in a paper wallet too", async () => {
  const { rig, arm, launch, buys, sells, user } = await startFollowing();
  const mint = await launch();
  await arm(LINE);
  await arm(LINE, { walletId: (await addPaperWallet(rig)).id });
  buys(mint);
  await rig.clock.advance(0);
  expect(rig.engine.outbox.pending()).toHaveLength(2);
  sells(mint, 50n);
  sells(mint, 50n);
  await rig.clock.advance(8_000);
  const orders = await user.get("/orders");
  for (const paper of [false, true]) {
    const tokens = (side: string) =>
      orders
        .filter((order) => order.paper === paper && order.side === side)
        .reduce((total, { fill }) => total + Number(fill.tokensRaw), 0);
    expect(tokens("sell") / tokens("buy")).toBeCloseTo(0.75, 6);
  }
});

test("a sale that fails on its price is tried again with more slippage", async () => {
  const { rig, mint, sells, left, sales } = await startMirroring();
  // Otherwise the whale would be among those who sell to move the price.
  rig.world.floor.coins.get(mint)!.buyers.pop();
  rig.node.intercept = (method, _, answer) => {
    if (method !== "sendTransaction") return answer();
    rig.node.intercept = (_method, _params, usual) => usual();
    rig.world.drills.move({ mint, percent: -30 });
    return answer();
  };
  sells(mint, 50n);
  expect(await left(4_000)).toBe(0.5);
  const attempts = await sales();
  expect(attempts.map(({ status }) => status)).toEqual(["failed", "filled"]);
  expect(attempts.map(({ minOut, expectedOut }) => (1 - minOut / expectedOut).toFixed(3))).toEqual(["0.150", "0.225"]);
});

test("an edit keeps a mirror going, and a restore ends it", async () => {
  const { rig, mint, rule, arm, sells, left } = await startMirroring();
  await arm(`${LINE} max 2`, { replaces: rule.id });
  sells(mint, 50n);
  expect(await left()).toBe(0.5);
  await rig.engine.rules.afterRestore();
  sells(mint, 50n);
  expect(await left(5_000)).toBe(0.5);
});

test("a buy is not sent if the wallet has sold out while its coin was being read", async () => {
  const { arm, launch, buys, sells } = await startFollowing();
  const mint = await launch({ launchpad: "bonk" });
  const rule = await arm('when wallet "Big Whale" holders>1 buy 0.3 mirror');
  buys(mint);
  sells(mint, 100n);
  expect(await rule.matches(6_000)).toMatchObject([
    { outcome: "skipped", reason: "Big Whale sold all of it before the buy was signed." },
  ]);
  expect((await rule.view()).mirroring).toEqual([]);
});
