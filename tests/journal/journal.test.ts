import { expect, test, vi } from "vitest";
import { sum } from "../../protocol/solana/money";
import { addPaperWallet } from "../paper/support";
import { startFundsRig } from "../support/funds-rig";
import { SOL } from "../support/rig";
import { isoTime } from "../../server/store/database";
import { type Fill, NO_COSTS } from "../../server/positions/ledger";

const STOP = { exits: { sl_trigger_percentage: 20, sl_sell_percentage: 100 } };

async function start() {
  const funds = await startFundsRig();
  const { rig } = funds;
  const user = await funds.signIn("practice");
  async function move(mint: string, percent: number) {
    rig.world.drills.move({ mint, percent });
    await rig.clock.advance(3_000);
  }
  /** Also waits for the rent to come back. */
  async function roundTrip(percent: number, launch = {}, more = {}) {
    const mint = rig.launch(launch);
    await rig.buy(mint, SOL / 2n, more);
    await move(mint, percent);
    if (rig.positions().some((position) => position.mint === mint)) await rig.sell(mint, 100);
    await rig.clock.advance(4_000);
    return mint;
  }
  return { ...funds, user, move, roundTrip };
}

test("a trip has its market caps, extremes, fees and ending, and keeps them and its note over a restart", async () => {
  const { rig, user, move, restart } = await start();
  const mint = rig.launch({ launchpad: "bonk" });
  const before = rig.lamportsOnChain();
  const buy = await rig.buy(mint, SOL / 2n, { ...STOP, preset: 2, postId: "123" });
  await move(mint, 40);
  const peak = rig.positions()[0]!.marketcapUSD!;
  const sale = await rig.sell(mint, 50);
  await restart();
  expect(await user.get("/journal")).toEqual([]);
  await move(mint, -50);
  await rig.clock.advance(4_000);

  const [stop] = await user.get("/orders");
  const [trip] = await user.get("/journal");
  expect(trip).toMatchObject({
    mint,
    walletId: rig.wallet.id,
    paper: false,
    symbol: "PEPE",
    launchpad: "bonk",
    postId: "123",
    preset: 2,
    ending: "sl",
  });
  expect(trip.realisedLamports).toBe(String(rig.lamportsOnChain() - before));
  expect(trip.entryMarketCapUsd).toBeCloseTo(buy.marketCapUsd!);
  expect(trip.exitMarketCapUsd).toBeCloseTo((sale.marketCapUsd! + stop.marketCapUsd) / 2, 0);
  expect(trip.peakMarketCapUsd).toBeCloseTo(peak, -1);
  expect(trip.troughMarketCapUsd / peak).toBeCloseTo(0.5, 1);
  const paid = [buy, sale, stop].flatMap(({ fill }) => [
    fill.venueFeeLamports,
    fill.networkFeeLamports,
    fill.otherCostLamports,
  ]);
  expect(BigInt(trip.feesLamports)).toBe(sum(paid.map(BigInt)) + 5_000n);

  const chart = await user.get(`/journal/${trip.id}/chart`);
  expect(chart.fills.map(({ side }) => side)).toEqual(["buy", "sell", "sell"]);
  expect(Math.max(...chart.paths.flat().map(([, , high]) => high))).toBe(trip.peakMarketCapUsd);

  await user.call("PUT", `/journal/${trip.id}/note`, { note: " Held too long " });
  await restart();
  expect(await user.get("/journal")).toEqual([{ ...trip, note: "Held too long" }]);
});

test("the totals equal the Orders pane's with a failed buy, an open position and a deleted wallet, and paper stays apart", async () => {
  const { rig, user, roundTrip, move } = await start();
  await roundTrip(30);
  // Read now, so that what follows is added to a journal that is already in memory.
  await user.get("/journal/summary");
  await roundTrip(-40, {}, STOP);
  const mint = rig.launch();
  await rig.place({ side: "buy", tokenAddress: mint });
  await move(mint, 30);
  await rig.buy(mint);
  await rig.sell(mint, 50);
  const other = await user.addWallet("Other", SOL);
  await rig.buy(mint, SOL / 10n, { walletId: other.id });
  await rig.sell(mint, 100, { walletId: other.id });
  await rig.clock.advance(4_000);
  await user.call("DELETE", `/wallets/${other.id}?force=true`);
  const paper = await addPaperWallet(rig);
  await paper.buy(mint);
  await paper.sell(mint, 100);

  for (const kind of ["paper=false", "paper=true"]) {
    const { totals, results } = await user.get(`/journal/summary?${kind}`);
    const { days, deletedWalletsLamports } = await user.get(`/history/daily?${kind}`);
    const trips = await user.get(`/journal?${kind}`);
    const walletsLamports = String(sum(days.map(({ realisedLamports }) => BigInt(realisedLamports))));
    const tripsLamports = String(sum(trips.map(({ realisedLamports }) => BigInt(realisedLamports))));
    const open = kind === "paper=true" ? ["0", "0"] : [rig.positions()[0]!.realisedLamports, "-105000"];
    expect(totals).toEqual({
      tripsLamports,
      walletsLamports,
      deletedWalletsLamports,
      openPositionsLamports: open[0],
      outsideTripsLamports: open[1],
    });
    expect(results).toMatchObject({ count: kind === "paper=true" ? 1 : 3, totalLamports: tripsLamports });
  }
  expect((await user.get("/journal")).map(({ paper }) => paper)).toEqual([true, false, false, false]);
});

test("trips are grouped, listed by group and paged, and no other user sees them", async () => {
  const { user, roundTrip, signIn } = await start();
  const mints = [await roundTrip(30), await roundTrip(-40, { launchpad: "believe" }, STOP), await roundTrip(-10)];
  const groupsBy = async (by: string) =>
    (await user.get(`/journal/summary?by=${by}`)).groups.map(({ key, count, wins }) => [key, count, wins]);
  expect(await groupsBy("launchpad")).toEqual([
    ["pump", 2, 1],
    ["believe", 1, 0],
  ]);
  expect(await groupsBy("exit")).toEqual([
    ["manual", 2, 1],
    ["sl", 1, 0],
  ]);
  expect(await groupsBy("author")).toEqual([["", 3, 1]]);
  expect(await user.get("/journal?by=exit&group=sl")).toMatchObject([{ mint: mints[1] }]);

  const page = await user.get("/journal?limit=2");
  expect([...page, ...(await user.get(`/journal?limit=2&after=${page[1].id}`))].map(({ mint }) => mint)).toEqual(
    mints.toReversed(),
  );
  expect((await user.get("/journal?group=sl")).error).toMatch(/group.*needs by/);
  expect((await user.get("/journal/summary?by=moon")).error).toMatch(/by.*author, launchpad/);

  const stranger = await signIn("owner");
  expect(await stranger.get("/journal")).toEqual([]);
  expect((await stranger.call("PUT", `/journal/${page[0].id}/note`, { note: "Mine" })).status).toBe(404);
  expect((await stranger.call("GET", `/journal/${page[0].id}/chart`)).status).toBe(404);
});

test.each([
  ["tokens that were moved out", [["removed", 50n, 0n]], { investedLamports: "500", realisedLamports: "100" }],
  [
    "a cost that was set after a restore",
    [
      ["costLost", 100n, 0n],
      ["removed", 50n, 0n],
      ["costSet", 50n, 400n],
    ],
    { investedLamports: "400", realisedLamports: "200" },
  ],
  [
    "tokens that were received",
    [
      ["received", 50n, 0n],
      ["sell", 100n, 1_500n],
    ],
    { investedLamports: "1000", realisedLamports: "500" },
  ],
] as const)("a trip's result is over the cost of what it sold, with %s", async (_, between, figures) => {
  const { rig, user } = await start();
  const mint = rig.launch();
  for (const [kind, tokens, swap] of [["buy", 100n, 1_000n], ...between, ["sell", 50n, 600n]]) {
    const fill = { ...NO_COSTS, kind, tokens, swap, signature: null, slot: 0, at: isoTime(rig.clock.now()) };
    await rig.engine.positionStore.append(rig.wallet.id, mint, fill as Fill);
  }
  expect(await user.get("/journal")).toMatchObject([figures]);
});

test("open positions' prices are saved a few to a turn, so that a stop never waits for them all", async () => {
  const { rig } = await start();
  for (let count = 0; count < 21; count++) await rig.buy(rig.launch(), 10_000_000n);
  const savedAt = [];
  vi.spyOn(rig.engine.tripRecords, "upsert").mockImplementation(async (rows) => {
    savedAt.push(...rows.map(() => rig.clock.now()));
  });
  await rig.clock.advance(60_000);
  expect([savedAt.length, new Set(savedAt).size]).toEqual([21, 2]);

  savedAt.length = 0;
  rig.world.drills.move({ mint: rig.positions()[0]!.mint, percent: 5 });
  await rig.clock.advance(60_000);
  expect(savedAt, "only the price that has moved").toHaveLength(1);
});
