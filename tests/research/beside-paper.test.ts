import { expect, test } from "vitest";
import { crowd } from "../../practice/market/crowd";
import { movePrice } from "../../practice/market/price-moves";
import { Random } from "../../practice/random";
import { SOL } from "../support/rig";
import { startResearch } from "./support";

const essentials = (trips: Record<string, unknown>[]) =>
  trips
    .map(({ mint, postId, realisedLamports, investedLamports, feesLamports, ending, openedAt, closedAt }) => ({
      ...{ mint, postId, ending, openedAt, closedAt },
      ...{ realisedLamports, investedLamports, feesLamports },
    }))
    .sort((a, b) => String(a.postId).localeCompare(String(b.postId)));

test.each([
  ["pump", "when @ada ca buy 0.4 slip 8 sl 20 tp 25:50 tp 60 max 5", 1],
  ["pump", "when @ada ticker dev<20 holders>3 buy 0.2 trail 12 tip 0.001 max 20", 2],
  ["bonk", "when @ada coin mc>1k buy 0.3 sl 15 tp 2x deleted 100 max 20", 3],
  ["believe", "when @ada ca buy 0.3 sl 15 tp 30 max 20", 4],
])("on %s, a replay of %j makes the paper wallet's trades, to the lamport", async (launchpad, line, seed) => {
  const { rig, user, paper, post, arm, replay } = await startResearch();
  const { floor, chain, drills } = rig.world;
  const random = new Random(seed);
  const rule = await arm(line, { walletId: paper.id });
  const live: string[] = [];

  async function trade(steps: number) {
    for (let step = 0; step < steps; step++) {
      const coin = floor.coins.get(random.pick(live.slice(-4)))!;
      if (random.whole(0, 2) === 0) floor.buy(coin, crowd[step % 8]!, BigInt(random.whole(1, 60)) * (SOL / 100n));
      else movePrice(floor, coin, random.whole(-14, 16));
      chain.produceBlock();
      await rig.clock.advance(random.whole(40, 700));
    }
  }
  for (let round = 0; round < 7; round++) {
    const symbol = `COIN${"ABCDEFG"[round]}`;
    const launch = () => rig.launch({ launchpad, symbol, decayingFee: launchpad === "believe" && round === 1 });
    const isByAddress = line.includes(" ca ");
    const early = isByAddress || round % 2 === 0 ? launch() : undefined;
    // One is on its pool before the post, and another graduates while it is held.
    if (early && round === 2) drills.graduate({ mint: early });
    await rig.clock.advance(random.whole(700, 1_500));
    const { id_str } = post(isByAddress ? `ape ${early}` : `$${symbol} is next`);
    await rig.clock.advance(random.whole(10, 400));
    const mint = early ?? launch();
    live.push(mint, ...(isByAddress ? [] : [launch()]));
    await trade(8);
    if (round === 3 && floor.state(floor.coins.get(mint)!).stage === "curve") drills.graduate({ mint });
    if (round === 4) rig.engine.posts.remove([id_str]);
    await trade(8);
  }
  for (const mint of live) movePrice(floor, floor.coins.get(mint)!, -45);
  chain.produceBlock();
  await rig.clock.advance(8_000);

  const { trades, skipped } = await replay(line);
  const closed = trades.filter(({ ending }) => ending !== "open");
  expect(essentials(closed)).toEqual(essentials(await user.get("/journal")));
  expect(closed.length).toBeGreaterThanOrEqual(4);
  expect(trades.length - closed.length).toBe(rig.positions().length);
  expect(trades.length + skipped.length).toBe(7);
  expect((await rule.view()).mints).toHaveLength(trades.length);
});
