import { expect, test, vi } from "vitest";
import { type Rig, startRig } from "../support/rig";

/** Lists the simulations asked for. While `broken` is set, the node reports a program error instead. */
function watchSimulations(rig: Rig) {
  const node = { broken: false, asked: [] as Buffer[] };
  rig.node.intercept = (method, params, answer) => {
    if (method !== "simulateTransaction") return answer();
    node.asked.push(Buffer.from(params[0] as string, "base64"));
    const err = { InstructionError: [3, { Custom: 3_012 }] };
    return node.broken ? { context: { slot: 1 }, value: { err, logs: [] } } : answer();
  };
  return node;
}

const warnings = async ({ engine, userId }: Rig) =>
  (await engine.inbox.list(userId)).filter(({ kind }) => kind === "warning");

test("each venue gets one unsigned buy before its first order, and one sale after it", async () => {
  const rig = await startRig();
  const node = watchSimulations(rig);
  const tried = [];
  for (const launchpad of ["pump", "bonk", "believe"]) {
    for (const graduated of [false, true]) {
      const mint = rig.launch({ launchpad });
      if (graduated) rig.world.drills.graduate({ mint });
      await rig.clock.advance(15_000);
      const before = rig.lamportsOnChain();
      await rig.engine.orderService.arm(rig.wallet, mint);
      await rig.clock.advance(100);
      const passed = rig.engine.venueTrials.results().at(-1);
      expect(rig.lamportsOnChain()).toBe(before);

      const { venue } = await rig.buy(mint);
      expect(passed).toEqual({ venue, side: "buy", failure: null });
      tried.push(passed, { ...passed, side: "sell" });
      await rig.engine.orderService.arm(rig.wallet, mint);
      await rig.clock.advance(100);
    }
  }
  expect(rig.engine.venueTrials.results()).toEqual(tried);
  expect(node.asked.map((wire) => wire.subarray(1, 65))).toEqual(Array(12).fill(Buffer.alloc(64)));
  expect(await warnings(rig)).toEqual([]);
});

test("a failure is shown once, blocks no order, and clears when a later trial passes", async () => {
  const rig = await startRig();
  const node = watchSimulations(rig);
  const mint = rig.launch();
  node.broken = true;
  for (let round = 0; round < 2; round++) {
    await rig.engine.orderService.arm(rig.wallet, mint);
    await rig.clock.advance(15_000);
  }
  expect(await warnings(rig)).toMatchObject([
    { title: "A simulated buy on pump failed", body: expect.stringMatching(/^An account .* Nothing was sent\./) },
  ]);
  node.broken = false;
  expect((await rig.buy(mint)).status).toBe("filled");
  await rig.engine.orderService.arm(rig.wallet, mint);
  await rig.clock.advance(100);
  expect(rig.engine.venueTrials.results().map(({ failure }) => failure)).toEqual([null, null]);
});

test("an empty wallet or a single failure raises no alarm", async () => {
  const rig = await startRig();
  const node = watchSimulations(rig);
  const mint = rig.launch();
  const lamports = vi.spyOn(rig.engine.balances.of(rig.wallet), "lamports", "get").mockReturnValue(0n as never);
  await rig.engine.orderService.arm(rig.wallet, mint);
  await rig.clock.advance(100);
  expect(node.asked).toEqual([]);

  lamports.mockRestore();
  node.broken = true;
  await rig.engine.orderService.arm(rig.wallet, mint);
  await rig.clock.advance(100);
  node.broken = false;
  await rig.clock.advance(5_000);
  expect([node.asked.length, await warnings(rig)]).toEqual([2, []]);
});
