import { expect, test } from "vitest";
import { guarded, stop, target } from "../automation/guarded";
import { newKey, startFundsRig } from "../support/funds-rig";
import { type Interceptor, unreachable } from "../support/in-process-node";
import { type Rig, SOL, startRig } from "../support/rig";

const OUTAGE_MS = 90_000;
const statusesOf = (rig: Rig, orders: { tradeId: string }[]) =>
  Promise.all(orders.map(async ({ tradeId }) => (await rig.order(tradeId)).status));
const booked = (rig: Rig, mint: string) => rig.engine.positionStore.get(rig.wallet.id, mint);

/** Its statuses know of nothing, though the rest of the node does. */
const blankStatuses: Interceptor = (method, _, answer) => {
  const reply = answer() as { value: unknown[] };
  return method === "getSignatureStatuses" ? { ...reply, value: reply.value.map(() => null) } : reply;
};

async function placeAndLose(rig: Rig, request: object) {
  let lost: unknown;
  rig.node.intercept = (method, [wire], answer) =>
    method === "sendTransaction" && wire === (lost ??= wire) ? "lost" : answer();
  return rig.place(request);
}

test("a target whose sale has no status is not sold twice", async () => {
  const { rig, move, held, bought, exits } = await guarded(target(1, 50, 50));
  rig.node.intercept = blankStatuses;
  await move(150, 60_000);
  expect((await exits()).map(({ status }) => status)).toEqual(["filled"]);
  expect(held()).toBe(bought - bought / 2n);
});

test.each([
  ["gives the transaction", blankStatuses],
  [
    "only lists it",
    ((method, params, answer) =>
      method === "getTransaction"
        ? Promise.reject(unreachable())
        : blankStatuses(method, params, answer)) as Interceptor,
  ],
])("after an outage, a buy with no status is found on a node that %s", async (_, node) => {
  const rig = await startRig();
  const mint = rig.launch();
  const buy = await rig.place({ side: "buy", tokenAddress: mint, amountLamports: String(SOL) });
  rig.node.intercept = node;
  await rig.restart(() => rig.clock.advance(OUTAGE_MS));
  await rig.clock.advance(7_000);
  expect(await statusesOf(rig, [buy])).toEqual(["filled"]);
  expect(booked(rig, mint).position).toMatchObject({ bought: rig.tokensOnChain(mint), entryCost: SOL });
});

test.each([
  ["filled", "has the transaction", {}],
  ["pending", "finds nothing at all in history", { getTransaction: null, getSignaturesForAddress: [] }],
])("an old withdrawal with no status is %s on a node that %s", async (status, _, replies: Record<string, unknown>) => {
  const { rig, signIn, restart } = await startFundsRig();
  const { addWallet, call, get } = await signIn("practice");
  const { id } = await addWallet("Savings", SOL);
  const withdrawal = { withdrawalId: "w", to: newKey().address, amountLamports: String(SOL / 4n) };
  await call("POST", `/wallets/${id}/withdrawals`, withdrawal);
  rig.node.intercept = (method, params, answer) =>
    method in replies ? replies[method] : blankStatuses(method, params, answer);
  await restart(() => rig.clock.advance(OUTAGE_MS));
  await rig.clock.advance(3_000);
  expect(await get("/withdrawals")).toMatchObject([{ status }]);
});

test.each([
  ["expired", "goes back to it", 0],
  ["pending", "begins after it", 1_000],
])("a withdrawal lost before an outage is %s where history %s", async (status, _, slotsLater) => {
  const { rig, signIn, restart } = await startFundsRig();
  const { addWallet, call, get } = await signIn("practice");
  const { id } = await addWallet("Savings", SOL);
  const listing = [{ signature: "a deposit", slot: rig.world.chain.slot + slotsLater, err: null }];
  rig.node.intercept = (method, _params, answer) =>
    method === "sendTransaction" ? "lost" : method === "getSignaturesForAddress" ? listing : answer();
  await call("POST", `/wallets/${id}/withdrawals`, { withdrawalId: "w", to: newKey().address, amountLamports: "max" });
  await restart(() => rig.clock.advance(3 * OUTAGE_MS));
  await rig.clock.advance(3_000);
  expect(await get("/withdrawals")).toMatchObject([{ status }]);
});

test("with no history, a lost sale does not take the credit for a larger one that landed", async () => {
  const { rig, mint, held } = await guarded(stop(90));
  const lost = await placeAndLose(rig, { side: "sell", tokenAddress: mint, amount: 10 });
  const landed = await rig.place({ side: "sell", tokenAddress: mint, amount: 50 });
  rig.node.practice.set({ history: false });
  await rig.restart(() => rig.clock.advance(OUTAGE_MS));
  await rig.clock.advance(5_000);
  expect(await statusesOf(rig, [lost, landed])).toEqual(["expired", "filled"]);
  expect(booked(rig, mint).position).toMatchObject({ bought: held(), unknown: 0n });
});

test("with no history, a lost sale does not take the credit for a later one", async () => {
  const { rig, mint, held } = await guarded(stop(90));
  const lost = await placeAndLose(rig, { side: "sell", tokenAddress: mint, amount: 30 });
  rig.node.practice.set({ history: false });
  await rig.restart(() => rig.clock.advance(OUTAGE_MS));
  const later = await rig.clock.finish(rig.place({ side: "sell", tokenAddress: mint, amount: 100 }));
  await rig.clock.advance(5_000);
  expect(await statusesOf(rig, [lost, later])).toEqual(["expired", "filled"]);
  expect(booked(rig, mint).position).toMatchObject({ bought: held(), unknown: 0n });
});

test("with no history, a buy and a sale that both landed do not cancel out", async () => {
  const { rig, mint, held } = await guarded(stop(90));
  const orders = [
    await rig.place({ side: "buy", tokenAddress: mint, amountLamports: String(SOL / 2n) }),
    await rig.place({ side: "sell", tokenAddress: mint, amount: 50 }),
  ];
  rig.node.practice.set({ history: false });
  await rig.restart(() => rig.clock.advance(OUTAGE_MS));
  await rig.clock.advance(5_000);
  expect(await statusesOf(rig, orders)).toEqual(["filled", "filled"]);
  expect(booked(rig, mint).position).toMatchObject({ bought: held(), unknown: 0n });
});

test("with no history, a reply that has no account at all does not show a lost exit as sold", async () => {
  const { rig, move, held, exits, loseSends } = await guarded(stop(20));
  loseSends();
  await move(-40);
  rig.node.practice.set({ history: false });
  await rig.restart(() => rig.clock.advance(OUTAGE_MS));
  rig.node.intercept = (method, _, answer) => {
    const reply = answer() as { value: unknown[] };
    return method === "getMultipleAccounts" ? { ...reply, value: reply.value.map(() => null) } : reply;
  };
  await rig.clock.advance(4_000);
  loseSends(false);
  await rig.clock.advance(20_000);
  expect([(await exits()).map(({ status }) => status), held()]).toEqual([["expired", "filled"], 0n]);
});

test("with no history, a deposit just after a buy does not lower its cost and set off its target", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  rig.node.practice.set({ history: false });
  await rig.place({ side: "buy", tokenAddress: mint, amountLamports: String(SOL), exits: target(1, 50, 100) });
  rig.world.chain.fund(rig.wallet.address, SOL / 2n);
  await rig.clock.advance(5_000);
  expect(booked(rig, mint).position).toMatchObject({ entryCost: SOL });
});

test("with no history, a buy that completes its curve costs only what the curve took", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  rig.world.drills.move({ mint, percent: 455 });
  await rig.clock.advance(1_000);
  rig.node.practice.set({ history: false });
  const start = rig.lamportsOnChain();
  await rig.place({ side: "buy", tokenAddress: mint, amountLamports: String(5n * SOL) });
  await rig.clock.advance(3_000);
  const { cost, rent } = booked(rig, mint).position!;
  expect(cost).toBeLessThan(4n * SOL);
  expect(cost + rent).toBe(start - rig.lamportsOnChain());
});

test("a panic's sales are booked exactly, though the node fails to give transactions for 20 s", async () => {
  const rig = await startRig();
  const mints = [rig.launch(), rig.launch()];
  for (const mint of mints) await rig.buy(mint, SOL);
  const backAt = rig.clock.monotonic() + 20_000;
  rig.node.intercept = (method, _, answer) =>
    method === "getTransaction" && rig.clock.monotonic() < backAt ? Promise.reject(unreachable()) : answer();
  await rig.engine.halts.halt(rig.userId);
  await rig.clock.advance(21_000);
  const sales = (await rig.engine.orders.swapsOf(rig.userId, 10)).filter(({ action }) => action === "sell");
  expect(sales.map(({ status, error }) => [status, error])).toEqual(mints.map(() => ["filled", null]));
});
