import { expect, test } from "vitest";
import { launchSchema } from "../../protocol/market/developer";
import { regulars } from "../../practice/market/regulars";
import { World } from "../../practice/world";
import { DAY_MS } from "../../server/base/durations";
import { LaunchRecorder } from "../../server/market/developers/launch-recorder";
import { strictLog } from "../support/strict-log";
import { capOnChain, scriptLaunch, shownCard, UNLIMITED, wallet } from "../support/market";
import { type Rig, startRig } from "../support/rig";
import { VirtualClock } from "../support/virtual-clock";

const dev = wallet("developer");
const launchesOf = async (rig: Rig, address = dev) => (await rig.engine.developers.ofWallet(address)).launches;
const storedSymbols = async ({ db }: Rig) =>
  (await db.selectFrom("launches").select("symbol").orderBy("launched_at").execute()).map(({ symbol }) => symbol);

/** The server starts again, and does not find the earlier launches on the chain. */
async function restartBlind(rig: Rig) {
  rig.node.intercept = (method, _params, answer) => (method === "getSignaturesForAddress" ? [] : answer());
  await rig.restart();
  await rig.clock.advance(1_500);
}

test("a developer's launches have their peak, graduation and first sale, and outlive a restart", async () => {
  const rig = await startRig(UNLIMITED);
  const startedAt = (await rig.engine.developers.ofWallet(dev)).knownSince;
  const rug = scriptLaunch(rig, { symbol: "RUG", creator: dev, kind: "holderRewards" });
  rug.buy(dev, 2);
  rug.buy(wallet("victim"), 10);
  rug.endSlot();
  const peak = capOnChain(rig, rug.mint);
  await rig.clock.advance(8_000);
  rug.sell(dev);
  rug.sell(wallet("victim"));
  await rig.clock.advance(2_000);
  const moon = scriptLaunch(rig, { symbol: "MOON", creator: dev });
  await rig.clock.advance(1_000);
  rig.world.drills.graduate({ mint: moon.mint });
  await rig.clock.advance(30_000);

  const [newest, oldest] = (await launchesOf(rig)).map((launch) => launchSchema.parse(launch));
  expect(newest).toMatchObject({ symbol: "MOON", graduated: true, soldAfterSeconds: null, heardWhole: true });
  expect(oldest).toMatchObject({ symbol: "RUG", graduated: false, soldAfterSeconds: 8, heardWhole: true });
  expect(oldest!.peakMarketCap).toBeCloseTo(peak, -1);
  expect(capOnChain(rig, rug.mint)).toBeLessThan(peak * 0.6);

  await restartBlind(rig);
  expect(rig.engine.coins.size).toBe(0);
  const after = await rig.engine.developers.ofWallet(dev);
  expect(after.knownSince).toBe(startedAt);
  // What happened while nobody listened is unknown, so neither the peak nor "has not sold" is certain any more.
  expect(after.launches).toMatchObject([
    { symbol: "MOON", graduated: true, soldAfterSeconds: null, heardWhole: false },
    { symbol: "RUG", graduated: null, soldAfterSeconds: 8, heardWhole: false, peakMarketCap: oldest!.peakMarketCap },
  ]);
  expect(after.launches[1]!.heardSeconds).toBeGreaterThanOrEqual(8);

  // A coin that is met again adds to its stored launch.
  rig.world.drills.graduate({ mint: rug.mint });
  await rig.clock.finish(rig.engine.coinResolver.coinAt(rug.mint));
  await rig.clock.advance(11_000);
  await restartBlind(rig);
  const revived = (await launchesOf(rig))[1]!;
  expect(revived).toMatchObject({ launchedAt: oldest!.launchedAt, graduated: true, soldAfterSeconds: 8 });
  expect(revived.peakMarketCap).toBeGreaterThan(peak * 2);
});

test("a sale that was not heard is unknown, and asking about a wallet reads nothing from the node", async () => {
  const rig = await startRig();
  const { mint, buy, sell } = scriptLaunch(rig, { creator: dev });
  await rig.clock.advance(1_000);
  buy(dev, 1);
  await rig.clock.advance(5_000);
  sell(dev);
  await rig.clock.advance(25_000);

  const methods: string[] = [];
  rig.node.intercept = (method, _params, answer) => (methods.push(method), answer());
  expect(await launchesOf(rig)).toMatchObject([{ soldAfterSeconds: null, heardSeconds: 0, heardWhole: false }]);
  expect((await rig.engine.developers.ofCoin(rig.engine.coins.get(mint)!)).holders).toBeNull();
  expect(methods).toEqual([]);

  await shownCard(rig, mint);
  expect(await launchesOf(rig)).toMatchObject([{ soldAfterSeconds: 6, heardWhole: true }]);
});

test("holders are tagged, with what each bought and sold, and insiders stay after selling out", async () => {
  const rig = await startRig(UNLIMITED);
  const [bundler, sniper, late, gone] = ["bundler", "sniper", "late", "gone"].map(wallet);
  const { mint, buy, sell, endSlot, share } = scriptLaunch(rig, { creator: dev, kind: "feeSharing" });
  buy(dev, 0.5);
  buy(bundler!, 2);
  endSlot();
  buy(sniper!, 1);
  endSlot(4);
  buy(late!, 3);
  buy(gone!, 1);
  sell(gone!);
  const before = rig.lamportsOnChain(bundler);
  sell(bundler!);
  const received = Number(rig.lamportsOnChain(bundler) - before) / 1e9;
  await rig.clock.advance(1_000);

  const near = (sol: number) => expect.closeTo(sol, 2);
  expect(await rig.engine.developers.ofCoin(rig.engine.coins.get(mint)!)).toMatchObject({
    address: dev,
    quoteSymbol: "SOL",
    holders: [
      { address: dev, role: "dev", percent: share(dev), bought: near(0.5), sold: 0 },
      { address: late, role: null, percent: share(late!), bought: near(3), sold: 0 },
      { address: sniper, role: "sniper", percent: share(sniper!), bought: near(1), sold: 0 },
      { address: bundler, role: "bundle", percent: 0, bought: near(2), sold: near(received) },
    ],
  });
});

test("Believe's signer is nobody's developer", async () => {
  const rig = await startRig();
  const { mint, creator } = rig.world.drills.launch({ launchpad: "believe", symbol: "ONE" });
  await rig.clock.advance(12_000);
  expect((await shownCard(rig, mint)).developer).toBeNull();
  expect(await rig.engine.developers.ofCoin(rig.engine.coins.get(mint)!)).toMatchObject({
    address: null,
    launches: [],
  });
  expect([await launchesOf(rig, creator), await storedSymbols(rig)]).toEqual([[], []]);
});

test("the oldest launches go when there are too many or they are too old, and the store says since when it knows", async () => {
  const rig = await startRig({ env: { NODE_CREDITS_PER_MONTH: "10m", LAUNCHES_KEPT: "3" } });
  for (const symbol of ["A", "B", "C", "D", "E"]) {
    scriptLaunch(rig, { symbol, creator: dev });
    await rig.clock.advance(6_000);
  }
  const second = (await launchesOf(rig)).find(({ symbol }) => symbol === "B")!;
  await restartBlind(rig);
  expect(await storedSymbols(rig)).toEqual(["C", "D", "E"]);
  expect((await rig.engine.developers.ofWallet(dev)).knownSince).toBe(second.launchedAt);

  rig.clock.jump(31 * DAY_MS);
  await restartBlind(rig);
  scriptLaunch(rig, { symbol: "F", creator: dev });
  await rig.clock.advance(11_000);
  expect(await storedSymbols(rig)).toEqual(["F"]);
});

test("launches are written in small batches, after orders, and not while the disk is short", async () => {
  const rig = await startRig();
  const batches: number[] = [];
  const now = { trading: true, room: true };
  const recorder = new LaunchRecorder({
    coinStore: rig.engine.coins,
    store: { byMints: async () => [], save: async (batch: unknown[]) => void batches.push(batch.length) } as never,
    isTrading: () => now.trading,
    hasRoom: () => now.room,
    clock: rig.clock,
    log: strictLog(),
  });
  const stop = recorder.start();
  for (let count = 0; count < 55; count++) scriptLaunch(rig);
  await rig.clock.advance(12_000);
  expect(batches).toEqual([]);

  Object.assign(now, { trading: false, room: false });
  await rig.clock.advance(2_000);
  await recorder.save();
  expect([batches, recorder.isPaused]).toEqual([[], true]);

  now.room = true;
  await rig.clock.advance(12_000);
  expect(batches).toEqual([50, 5]);
  stop();
});

test("the practice market opens with developers who have launched before, each with their own habit", () => {
  const world = new World({ clock: new VirtualClock(), seed: 1, quiet: false });
  world.start();
  const coinsOf = ({ wallet }: { wallet: string }) =>
    [...world.floor.coins.values()].filter((c) => c.creator === wallet);
  expect(regulars.filter((regular) => coinsOf(regular).length >= 2).length).toBeGreaterThanOrEqual(2);
  const [dumper, , , holder] = regulars;
  expect(world.floor.holding(coinsOf(dumper!)[0]!, dumper!.wallet)).toBe(0n);
  expect(world.floor.holding(coinsOf(holder!)[0]!, holder!.wallet)).toBeGreaterThan(0n);
});
