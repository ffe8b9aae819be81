import { expect, test } from "vitest";
import { toBn } from "../../practice/programs/anchor";
import { ChainTime, CLOCK_SYSVAR } from "../../server/venues/dbc/chain-time";
import { startRig } from "../support/rig";
import { VirtualClock } from "../support/virtual-clock";
import { poolIn } from "./support/offline";

const HOUR_MS = 3_600_000;

test.each([200, 400])(
  "a schedule that runs on slots keeps up with slots of %i ms, and is never ahead",
  async (slotMs) => {
    const clock = new VirtualClock();
    const time = new ChainTime(clock);
    const first = time.scheduleClock(1_000, 0, toBn(0n));
    await clock.advance(10_000);
    expect(first().toNumber()).toBeLessThanOrEqual(1_000 + 10_000 / slotMs);
    const later = time.scheduleClock(1_000 + 10_000 / slotMs, 0, toBn(0n));
    clock.setBack(HOUR_MS);
    await clock.advance(10_000);
    expect(later().toNumber()).toBe(1_000 + 20_000 / slotMs);
  },
);

test("a clock that is set back does not bring a launch fee back, which would set off a stop", async () => {
  const rig = await startRig();
  const { mint } = rig.world.floor.launch({ launchpad: "believe", symbol: "FAITH", name: "Faith", decayingFee: true });
  await rig.clock.advance(61_000);
  await rig.buy(mint);
  const feeBps = () => rig.engine.prices.peek(mint)!.pool!.feeBps!();
  const settled = feeBps();
  expect(settled).toBeLessThan(250);
  rig.clock.setBack(HOUR_MS);
  expect(feeBps()).toBe(settled);
});

test("the chain's time counts, and not the machine's", async () => {
  const rig = await startRig();
  const { mint } = rig.world.floor.launch({ launchpad: "believe", symbol: "FAITH", name: "Faith", decayingFee: true });
  const data = Buffer.alloc(40);
  data.writeBigInt64LE(BigInt(Math.floor(rig.clock.now() / 1_000)), 32);
  const accounts = new Map(rig.world.chain.accounts).set(CLOCK_SYSVAR, { data, owner: CLOCK_SYSVAR, lamports: 1n });
  const anHourFast = new VirtualClock(rig.clock.now() + HOUR_MS);
  expect((await poolIn(accounts, mint, { clock: anHourFast })).feeBps!()).toBe(5_000);
});
