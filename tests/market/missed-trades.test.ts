import { describe, expect, test } from "vitest";
import { BUDGETS, capOnChain, cardOf, leaveAllowance, scriptLaunch, shownCard, wallet } from "../support/market";
import { type Rig, startRig } from "../support/rig";

const UNKNOWN = { volume: null, bundlePercentage: null, sniperPercentage: null };

/** Changes the node's lists of one address's transactions. */
function editHistory(rig: Rig, address: string, edit: (entries: { slot: number }[]) => unknown) {
  rig.node.intercept = (method, [subject], answer) =>
    method === "getSignaturesForAddress" && subject === address ? edit(answer() as never) : answer();
}

describe.each(BUDGETS)("a coin on screen, %s", (_, limit) => {
  const faults = {
    silent: (rig: Rig, on: boolean) => (rig.node.drops = () => on),
    "refused when it comes back": (rig: Rig, on: boolean) => {
      rig.node.practice.set({ refuses: on ? ["logsSubscribe", "programSubscribe"] : [] });
      rig.node.restart();
    },
  };

  test.each(Object.entries(faults))("has its present price and no figures while the socket is %s", async (_, set) => {
    const rig = await startRig(limit);
    const mint = rig.launch();
    expect((await shownCard(rig, mint)).holders).toBe(13);
    set(rig, true);
    rig.world.drills.trade({ mint, side: "buy" });
    const card = await shownCard(rig, mint, 10_000);
    expect(card).toMatchObject({ ...UNKNOWN, marketCap: Math.round(capOnChain(rig, mint)) });
    set(rig, false);
    expect((await shownCard(rig, mint, 20_000)).holders).toBe(14);
  });

  test.each(["on its curve", "in its pool"])("has its present price %s while the socket is late", async (where) => {
    const rig = await startRig(limit);
    const mint = rig.launch();
    if (where === "in its pool") rig.world.drills.graduate({ mint });
    await shownCard(rig, mint, 4_000);
    rig.node.practice.set({ socketLagMs: 4_000 });
    await shownCard(rig, mint, 30_000);
    rig.world.drills.move({ mint, percent: 30 });
    expect((await shownCard(rig, mint, 3_500)).marketCap! / capOnChain(rig, mint)).toBeCloseTo(1, 2);
  });
});

test.each([
  ["has not listed even its launch", -1],
  ["has listed its launch, but not its snipers", 0],
])("a new coin's shares are unknown while the node %s", async (_, slotsListed) => {
  const rig = await startRig();
  await shownCard(rig, rig.launch());
  const launch = scriptLaunch(rig);
  launch.endSlot();
  launch.buy(wallet("sniper"), 10);
  launch.endSlot();
  const { launchSlot } = rig.engine.coins.get(launch.mint)!;
  editHistory(rig, launch.mint, (entries) => entries.filter(({ slot }) => slot <= launchSlot + slotsListed));
  expect(await shownCard(rig, launch.mint, 1_000)).toMatchObject(UNKNOWN);
  editHistory(rig, launch.mint, (entries) => entries);
  expect((await shownCard(rig, launch.mint, 1_500)).sniperPercentage).toBe(launch.share(wallet("sniper")));
});

test("a gap that reaches back further than the node's history stays a gap", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  await shownCard(rig, mint);
  await rig.clock.advance(20_000);
  rig.world.drills.trade({ mint, side: "buy" });
  rig.world.drills.trade({ mint, side: "buy" });
  editHistory(rig, mint, (entries) => entries.slice(0, 1));
  expect(await shownCard(rig, mint)).toMatchObject(UNKNOWN);
});

test("a trade in a pool that is learnt of only afterwards is counted", async () => {
  const rig = await startRig();
  const launch = scriptLaunch(rig);
  launch.buy(wallet("early"), 1);
  rig.world.drills.graduate({ mint: launch.mint });
  await rig.clock.advance(1_000);
  rig.node.intercept = (method, _params, answer) => {
    const reply = answer();
    return method === "getSignaturesForAddress" ? reply : new Promise((go) => rig.clock.after(200, () => go(reply)));
  };
  cardOf(rig, launch.mint);
  await rig.clock.advance(50);
  launch.sell(wallet("early"));
  launch.endSlot();
  expect((await shownCard(rig, launch.mint, 8_000)).volume).not.toBeNull();
  expect(rig.engine.coins.get(launch.mint)!.chartData.recent.at(-1)).toMatchObject({ side: "sell" });
});

test("shares that were read from accounts are unknown once nothing renews them", async () => {
  const rig = await startRig();
  const launch = scriptLaunch(rig);
  launch.buy(launch.creator, 5);
  await shownCard(rig, launch.mint);
  rig.engine.coinLists.detail(rig.engine.coins.get(launch.mint)!);
  await rig.clock.advance(100_000);
  launch.sell(launch.creator);
  launch.endSlot();
  expect(cardOf(rig, launch.mint)).toMatchObject({ devWalletPercent: null, holders: null });

  await rig.clock.advance(20_000);
  rig.node.practice.set({ history: false });
  launch.buy(launch.creator, 1);
  expect((await shownCard(rig, launch.mint, 4_000)).devWalletPercent).toBe(launch.share(launch.creator));
  await leaveAllowance(rig, 0.15);
  expect(await shownCard(rig, launch.mint)).toMatchObject({ devWalletPercent: null, holders: null });
});

test("a held coin that is quiet keeps its market cap when lists' prices have given way", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  await rig.buy(mint);
  await leaveAllowance(rig, 0.02);
  for (let looks = 0; looks < 4; looks++)
    expect((await shownCard(rig, mint, 5_000)).marketCap).toBe(Math.round(capOnChain(rig, mint)));
});

test("a node that reports trades, but refuses to report slots, still gives a busy coin's figures", async () => {
  const rig = await startRig();
  rig.node.practice.set({ refuses: ["slotSubscribe"] });
  rig.node.restart();
  const launch = scriptLaunch(rig);
  for (let buyer = 0; buyer < 6; buyer++) {
    launch.buy(wallet(`buyer ${buyer}`), 0.1);
    launch.endSlot();
    expect((await shownCard(rig, launch.mint)).holders).toBe(buyer + 1);
  }
});
