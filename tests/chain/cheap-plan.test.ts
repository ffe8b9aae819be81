import { expect, test } from "vitest";
import { readSettings } from "../../cli/settings/settings";
import { commitmentSchema } from "../../cli/wiring/chain";
import { namedAddress } from "../../practice/chain/addresses";
import { repeat } from "../../protocol/base/clock";
import { ChainTip } from "../../server/chain/nodes/chain-tip";
import { rateLimited } from "../../server/chain/nodes/node-error";
import { Rpc } from "../../server/chain/rpc";
import { guarded, stop } from "../automation/guarded";
import { type Rig, startRig } from "../support/rig";
import { VirtualClock } from "../support/virtual-clock";

/** The bytes that the node takes from now on, in order, held to one send a second. */
function takeOneSendASecond(rig: Rig) {
  const taken: unknown[] = [];
  let takenAt = -Infinity;
  rig.node.intercept = (method, [bytes], answer) => {
    if (method !== "sendTransaction") return answer();
    if (rig.clock.monotonic() - takenAt < 1_000) throw rateLimited();
    takenAt = rig.clock.monotonic();
    return taken.push(bytes);
  };
  return taken;
}

test("a 429 on one method holds back only that method", async () => {
  const rig = await startRig();
  rig.node.intercept = (method, _, answer) =>
    method === "getProgramAccounts" ? Promise.reject(rateLimited(10_000)) : answer();
  const search = () => rig.engine.transport("getProgramAccounts", []);
  await expect(search()).rejects.toThrow("limiting our requests");
  expect((await rig.buy(rig.launch())).status).toBe("filled");
  await expect(search()).rejects.toThrow("limiting our requests");
  expect(rig.node.callsOf("getProgramAccounts")).toHaveLength(1);
});

test("at one send a second, five sales at once are all on the chain within five seconds", async () => {
  const rig = await startRig();
  const mints = ["A", "B", "C", "D", "E"].map((symbol) => rig.launch({ symbol }));
  for (const mint of mints) await rig.buy(mint);
  rig.node.practice.set({ provider: "helius-free" });
  await Promise.all(mints.map((tokenAddress) => rig.place({ side: "sell", tokenAddress, amount: 100 })));
  await rig.clock.advance(4_500);
  expect(mints.map((mint) => rig.tokensOnChain(mint))).toEqual([0n, 0n, 0n, 0n, 0n]);
});

test("waiting sends leave in order: sales, buys, the rest, then repeats; and not at all once unwanted", async () => {
  const rig = await startRig();
  const taken = takeOneSendASecond(rig);
  const { rpc } = rig.engine;
  await rpc.send("earlier", { kind: "sale" });
  const outcomes = Promise.allSettled([
    rpc.send("earlier", { kind: "sale" }),
    rpc.send("rent"),
    rpc.send("stale", { kind: "sale", stillWanted: () => false }),
    rpc.send("buy", { kind: "buy" }),
    rpc.send("sale", { kind: "sale" }),
    rpc.send("sale", { kind: "sale" }),
  ]);
  await rig.clock.advance(4_200);
  expect(taken).toEqual(["earlier", "sale", "buy", "rent", "earlier"]);
  expect((await outcomes).map(({ status }) => status === "fulfilled")).toEqual([true, true, false, true, true, true]);
});

test("one refused send does not slow the many that follow it", async () => {
  const rig = await startRig();
  let sends = 0;
  rig.node.intercept = (method, _, answer) =>
    method !== "sendTransaction" ? answer() : sends++ === 0 ? Promise.reject(rateLimited()) : "taken";
  void rig.engine.rpc.send("first");
  await rig.clock.advance(0);
  for (let sale = 0; sale < 200; sale++) void rig.engine.rpc.send(`sale ${sale}`);
  await rig.clock.advance(300);
  expect(sends).toBe(202);
});

test("at ten calls a second, a buy and its stop go through while the market asks for thirty", async () => {
  const { rig, move, held } = await guarded(stop(20));
  rig.node.practice.set({ provider: "helius-free" });
  const market = new Rpc(rig.engine.transport);
  let served = 0;
  const ask = () => void market.accounts([rig.wallet.address]).then(() => served++, String);
  const stopAsking = repeat(rig.clock, 33, ask);
  await rig.clock.advance(5_000);

  served = 0;
  const { tradeId } = await rig.clock.finish(rig.place({ side: "buy", tokenAddress: rig.launch({ symbol: "NEW" }) }));
  rig.node.drops = () => true;
  await move(-40, 5_000);
  stopAsking();
  expect([(await rig.order(tradeId)).status, held()]).toEqual(["filled", 0n]);
  expect(served).toBeGreaterThan(5);
});

test("every client of a node shares its limit on accounts, and a group stays in one call", async () => {
  const rig = await startRig();
  rig.node.practice.set({ provider: "quicknode-trial" });
  const addresses = [...Array.from({ length: 11 }, (_, at) => namedAddress(`unused ${at}`)), rig.wallet.address];
  const { value } = await rig.engine.rpc.accounts(addresses);
  expect(value.map((account) => account?.lamports)).toEqual([...Array(11).fill(undefined), rig.lamportsOnChain()]);

  rig.node.calls = [];
  const groups = [0, 3, 6, 9].map((at) => ({ addresses: addresses.slice(at, at + 3) }));
  await new Rpc((method, params) => rig.engine.transport(method, params)).accountGroups(groups, () => {});
  expect(rig.node.calls.map(({ params }) => params[0])).toEqual(groups.map((group) => group.addresses));
});

test("idle, it reads a blockhash every 12 s and all accounts every 15 s, and an exit still waits for no read", async () => {
  const { rig, mint, held } = await guarded(stop(20));
  for (const symbol of ["A", "B", "C", "D"]) await rig.buy(rig.launch({ symbol }));
  await rig.clock.advance(180_000);
  rig.node.calls = [];
  await rig.clock.advance(120_000);
  expect(rig.node.callsOf("getLatestBlockhash")).toHaveLength(10);
  expect(rig.node.callsOf("getMultipleAccounts")).toHaveLength(8);

  // The worst moment: the next blockhash is overdue, and no read is answered any more.
  rig.node.intercept = (method, _, answer) => (method === "sendTransaction" ? answer() : new Promise(() => {}));
  await rig.clock.advance(10_000);
  rig.world.drills.move({ mint, percent: -40 });
  await rig.clock.advance(400);
  expect(held()).toBe(0n);
  const [sale] = rig.engine.outbox.pending();
  expect(sale!.last_valid_height - rig.world.chain.slot).toBeGreaterThan(30);
});

test.each(["helius-free", "quicknode-trial"] as const)(
  "a restart on %s with five positions fires a stop within seconds",
  async (provider) => {
    const { rig, move, held } = await guarded(stop(20));
    for (const symbol of ["A", "B", "C", "D"]) await rig.buy(rig.launch({ symbol }));
    rig.node.practice.set({ provider });
    await rig.restart();
    await move(-40, 4_000);
    expect(held()).toBe(0n);
    await rig.clock.advance(20_000);
    expect(rig.engine.nodeFaults.current()).toEqual([]);
  },
);

test("the pace of slots is measured, and one absurd slot is forgotten", async () => {
  const clock = new VirtualClock();
  const tip = new ChainTip(clock);
  async function readSlots(...slots: number[]) {
    for (const slot of slots) {
      tip.note(slot);
      await clock.advance(12_000);
    }
  }
  await readSlots(1_000, 1_030, 1_060);
  expect(tip.expectedSlot).toBe(1_090);
  await readSlots(9e9, 1_120, 1_150, 1_180, 1_210, 1_240);
  expect(tip.expectedSlot).toBe(1_270);
});

test("for two minutes, arming a coin keeps the blockhash under 6 s old, and an order under 2 s", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  async function readsInTwoMinutes() {
    rig.node.calls = [];
    await rig.clock.advance(120_000);
    return rig.node.callsOf("getLatestBlockhash").length;
  }
  await rig.engine.orderService.arm(rig.wallet, mint);
  expect(await readsInTwoMinutes()).toBe(20);
  await rig.buy(mint);
  expect(await readsInTwoMinutes()).toBeGreaterThanOrEqual(59);
});

test("SOLANA_COMMITMENT reaches every call and subscription, and processed is refused with the reason", async () => {
  const rig = await startRig({ env: { SOLANA_COMMITMENT: "finalized" } });
  const asked: unknown[] = [];
  rig.node.drops = ({ params }) => !asked.push(params);
  const { tradeId } = await rig.buy(rig.launch());
  await rig.clock.advance(8_000);
  expect((await rig.order(tradeId)).status).toBe("filled");
  expect(rig.engine.nodeFaults.current()).toEqual([]);
  for (const requests of [asked, rig.node.calls]) {
    expect(JSON.stringify(requests)).toContain("finalized");
    expect(JSON.stringify(requests)).not.toContain("confirmed");
  }
  expect(() => readSettings(commitmentSchema, { SOLANA_COMMITMENT: "processed" })).toThrow(
    /processed block can be undone/,
  );
});
