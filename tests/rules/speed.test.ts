import { expect, test } from "vitest";
import { sleep } from "../../protocol/base/clock";
import type { Subscription } from "../../server/chain/subscriptions/node-socket";
import { RequestBudget } from "../../server/market/feed/request-budget";
import { leaveAllowance } from "../support/market";
import type { Rig } from "../support/rig";
import { VirtualClock } from "../support/virtual-clock";
import { startRules } from "./support";

const READ_MS = 40;
const LINE = "when @ada ca buy 0.1 max 9";
type Desk = Awaited<ReturnType<typeof startRules>>;

const isCurveFeed = ({ method }: Subscription) => method === "programSubscribe";
const pumpCurveBytes = ({ node }: Rig) =>
  Object.entries(node.practice.usage.report().socketBytes).find(([name]) =>
    name.startsWith("programSubscribe 6EF8"),
  )?.[1] ?? 0;

/** Posts the coin's address, and counts the reads in a row that its buy waits for. The buy must fill at its quote. */
async function roundsToBuy({ rig, post }: Desk, mint: string) {
  const postedAt = rig.clock.monotonic();
  let sentAt = NaN;
  rig.node.intercept = async (method, _params, answer) => {
    if (method !== "sendTransaction") await sleep(rig.clock, READ_MS);
    else sentAt ||= rig.clock.monotonic();
    return answer();
  };
  post(mint);
  await rig.clock.advance(1_500);
  const order = await rig.db.selectFrom("orders").selectAll().where("mint", "=", mint).executeTakeFirstOrThrow();
  expect([order.status, order.expected_out]).toEqual(["filled", String(rig.tokensOnChain(mint))]);
  return (sentAt - postedAt) / READ_MS;
}

async function startWithCoin(options = {}) {
  const desk = await startRules();
  const rule = await desk.arm(LINE);
  const mint = await desk.launch(options);
  await desk.rig.clock.advance(2_500);
  return { desk, rig: desk.rig, rule, mint };
}

test.each([{}, { token2022: false }, { kind: "mayhem" }])(
  "the first buy, of a coin whose launch was seen, waits for no read and has its present price (%o)",
  async (options) => {
    const { desk, rig, mint } = await startWithCoin(options);
    rig.world.drills.move({ mint, percent: 30 });
    await rig.clock.advance(100);
    expect(await roundsToBuy(desk, mint)).toBe(0);
    expect((await rig.positions())[0]).toMatchObject({ symbol: "PEPE" });
  },
);

test("a coin that was never seen takes one read, and two once it has graduated", async () => {
  const desk = await startRules();
  const { rig } = desk;
  await desk.arm(LINE);
  rig.node.drops = ({ method }) => method === "logsSubscribe";
  const young = await desk.launch();
  const old = await desk.launch();
  rig.world.drills.graduate({ mint: old });
  rig.node.drops = () => false;
  expect([young, old].map((mint) => rig.engine.coins.get(mint))).toEqual([undefined, undefined]);
  expect([await roundsToBuy(desk, young), await roundsToBuy(desk, old)]).toEqual([1, 2]);
});

test("a mint that was read ahead is still checked", async () => {
  const { desk, rig, rule, mint } = await startWithCoin({ freezable: true });
  expect(rig.engine.readAhead.snapshotOf(mint)).toBeDefined();
  desk.post(mint);
  expect(await rule.matches()).toMatchObject([{ outcome: "skipped", reason: expect.stringContaining("freeze") }]);
});

/** Each misses a change to the curve, and then makes the post. */
const GAPS: Record<string, (rig: Rig, move: () => void) => Promise<unknown>> = {
  "the socket has reconnected": async (rig, move) => {
    rig.node.drops = () => true;
    move();
    await rig.clock.advance(500);
    rig.node.drops = () => false;
    rig.node.restart();
  },
  "the socket has gone quiet": (rig, move) => {
    rig.node.drops = () => true;
    move();
    return rig.clock.advance(1_200);
  },
  "launches arrive, and their curves do not": (rig, move) => {
    rig.node.drops = isCurveFeed;
    move();
    rig.launch();
    return rig.clock.advance(100);
  },
  "curves arrive again after such a silence": async (rig, move) => {
    rig.node.drops = isCurveFeed;
    move();
    rig.launch();
    await rig.clock.advance(1_500);
    rig.node.drops = () => false;
    rig.launch();
  },
};

test.each(Object.keys(GAPS))("a curve is read afresh when %s", async (name) => {
  const { desk, rig, mint } = await startWithCoin();
  await GAPS[name]!(rig, () => rig.world.drills.move({ mint, percent: 10 }));
  expect(await roundsToBuy(desk, mint)).toBe(1);
});

test("reading ahead runs only for an armed rule, and stops long before any figure does", async () => {
  const desk = await startRules();
  const { rig } = desk;
  async function hearsCurves() {
    await rig.clock.advance(7_000);
    const before = pumpCurveBytes(rig);
    await desk.launch();
    return pumpCurveBytes(rig) > before;
  }
  expect(await hearsCurves()).toBe(false);
  const { id } = await desk.arm(LINE);
  expect(await hearsCurves()).toBe(true);
  await desk.user.call("DELETE", `/automations/rules/${id}`);
  expect(await hearsCurves()).toBe(false);

  await desk.arm(LINE);
  expect(await leaveAllowance(rig, 0.65)).toEqual([]);
  expect(await hearsCurves()).toBe(false);
  const mint = await desk.launch();
  await rig.clock.advance(2_500);
  expect(await roundsToBuy(desk, mint)).toBe(1);
});

test.each([
  ["mc<100k", false],
  ["dev<50", true],
])("a rule on launches with %s does not count as someone looking", async (condition, readsTrades) => {
  const { rig, arm } = await startRules();
  const rule = await arm(`when launch ${condition} buy 0.1`);
  rig.node.calls = [];
  const { mint } = rig.world.floor.launch({ launchpad: "pump", name: "Test", symbol: "TEST" });
  expect(await rule.matches(3_000)).toMatchObject([{ mint, outcome: "bought" }]);
  const methods = rig.node.calls.map(({ method }) => method);
  const hasReadTrades = methods.slice(0, methods.indexOf("sendTransaction")).includes("getSignaturesForAddress");
  expect([rig.engine.viewers.present, hasReadTrades]).toEqual([false, readsTrades]);
});

test("a post finds its rules by its author's id under a new handle, and by tier", async () => {
  const { rig, user, arm, post, launch } = await startRules();
  await rig.engine.settings.change(user.id, { feedTriage: { tier1: ["x:bob#2"] } });
  const rules = [await arm("when @ada ca buy 0.1"), await arm("when tier1 ca buy 0.1")];
  const mints = [await launch(), await launch()];
  post(mints[0]!, {}, { screen_name: "lovelace", id_str: "1" });
  post(mints[1]!, {}, { screen_name: "bob", id_str: "2" });
  for (const [at, rule] of rules.entries())
    expect(await rule.matches()).toMatchObject([{ mint: mints[at], outcome: "bought" }]);
});

test("a backlog of reads for lists and recordings adds no wait to an urgent one", async () => {
  const clock = new VirtualClock();
  const budget = new RequestBudget(5, () => Promise.resolve(null), clock);
  let done = 0;
  for (let read = 0; read < 100; read++) void budget.admit("listed").then(() => done++);
  await clock.advance(4_010);
  let admitted = false;
  void budget.admit("asked").then(() => (admitted = true));
  await clock.advance(0);
  expect([admitted, done]).toEqual([true, 28]);
});
