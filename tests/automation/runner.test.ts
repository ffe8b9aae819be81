import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { defaultSettings } from "../../protocol/accounts/default-settings";
import { NO_ORDERS } from "../../server/automation/decision";
import { Runner } from "../../server/automation/runner";
import { manualLanding } from "../../server/execution/landing";
import { SOL, startRig } from "../support/rig";

/** A careless new kind of automation: once armed, it asks for a buy on every event until two have filled. */
function decide(state, event) {
  if (event.type === "armed") return decide({ ...state, saved: { armed: event.armed } }, { type: "tick" });
  const isDue = state.saved.armed && state.attempts.filter(({ status }) => status === "filled").length < 2;
  return { state, intents: isDue ? [{ type: "order", key: "buy", order: SOL / 10n }] : [] };
}

async function startKind(rig, mint: string, saved = { armed: false }, decideBy = decide) {
  const written = [];
  const landing = manualLanding(defaultSettings.tradingPreferences, defaultSettings);
  const runner = new Runner(
    {
      name: "a test buy",
      decide: decideBy,
      observe: () => null,
      toSwap: async (_, amount) => ({ origin: "resting", side: "buy", amount, slippage: 1_000n, landing }),
      planSchema: z.unknown(),
      warningOf: ({ id }) => ({ id, title: "Test" }),
      storage: {
        storedPart: (state) => state.saved,
        write: async (changed) => void written.push(...changed.map(({ state }) => state.saved)),
      },
    },
    rig.engine,
  );
  const buyer = { id: "buyer", userId: rig.userId, walletId: rig.wallet.id, mint, state: { ...NO_ORDERS, saved } };
  runner.add(buyer);
  await runner.loadAttempts();
  const stop = runner.start();
  onTestFinished(stop);
  return { runner, written, stop, arm: (armed: boolean) => runner.dispatch(buyer, { type: "armed", armed }) };
}

const ordersOf = async (rig) =>
  (await rig.engine.orders.serving(["buyer"])).map(({ trade_id, status }) => `${trade_id} ${status}`).sort();

test("a new kind gets its ids, its storage, and one order at a time from the runner, across a restart too", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  const { arm, written, stop } = await startKind(rig, mint);
  rig.node.intercept = (method, _, answer) => (method === "sendTransaction" ? "lost" : answer());
  arm(true);
  await rig.clock.advance(1_000);
  expect([await ordersOf(rig), written]).toEqual([["buyer:0 pending"], [{ armed: true }]]);

  stop();
  await rig.restart();
  await startKind(rig, mint, written[0]);
  await rig.clock.advance(500);
  expect(await ordersOf(rig)).toEqual(["buyer:0 pending"]);
  rig.node.intercept = (_method, _, answer) => answer();
  await rig.clock.advance(5_000);
  expect(await ordersOf(rig)).toEqual(["buyer:0 filled", "buyer:1 filled"]);
});

test("an order that stops being due before it is signed is dropped", async () => {
  const rig = await startRig();
  const { arm } = await startKind(rig, rig.launch());
  arm(true);
  arm(false);
  await rig.clock.advance(1_000);
  expect(await ordersOf(rig)).toEqual([]);
});

test("after several automations have ended in one shared tick, a new one still gets its tick", async () => {
  const rig = await startRig();
  const endAtOnce = (state) => ({ state: { ...state, ended: true }, intents: state.ended ? [] : [{ type: "end" }] });
  const saved = { armed: false };
  const mint = rig.launch();
  const { runner } = await startKind(rig, mint, saved, endAtOnce);
  for (const ids of [["first", "second"], ["later"]]) {
    for (const id of ids) runner.add({ id, userId: rig.userId, walletId: "", mint, state: { ...NO_ORDERS, saved } });
    expect(runner.active().map(({ id }) => id)).toEqual(ids);
    await rig.clock.advance(10);
    expect(runner.active()).toEqual([]);
  }
});
