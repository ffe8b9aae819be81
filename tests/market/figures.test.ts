import { describe, expect, test } from "vitest";
import type { ObservedTransaction } from "../../server/market/feed/market-feed";
import { unreachable } from "../support/in-process-node";
import { BUDGETS, cardOf, duringOutage, scriptLaunch, shownCard, wallet } from "../support/market";
import { type Rig, startRig } from "../support/rig";

const [bundlers, snipers] = [
  [wallet("b1"), wallet("b2")],
  [wallet("s1"), wallet("s2")],
] as const;
const latecomers = Array.from({ length: 9 }, (_, at) => wallet(`late ${at}`));

/** The creator and two others in the creation slot, snipers in slots 1 and 3, and nine wallets from slot 4. */
function crowdedLaunch(rig: Rig, launchpad: "pump" | "bonk" | "believe" = "pump") {
  const launch = scriptLaunch(rig, { launchpad });
  launch.buy(launch.creator, 1);
  for (const trader of bundlers) launch.buy(trader, 2);
  launch.endSlot();
  launch.buy(snipers[0], 0.5);
  launch.endSlot(2);
  launch.buy(snipers[1], 0.7);
  // A later purchase leaves a bundler a bundler.
  launch.buy(bundlers[0], 0.1);
  launch.endSlot();
  latecomers.forEach((trader, at) => launch.buy(trader, 0.3 - at * 0.02));
  launch.endSlot();
  const expected = () => ({
    devWalletPercent: launch.share(launch.creator),
    bundlePercentage: launch.share(...bundlers),
    sniperPercentage: launch.share(...snipers),
  });
  return { ...launch, expected };
}

describe.each(BUDGETS)("a scripted launch, %s", (_, limit) => {
  test("gives the shares that the chain's accounts hold, and follows sales", async () => {
    const rig = await startRig(limit);
    const launch = crowdedLaunch(rig);
    const top10 = launch.share(launch.creator, ...bundlers, ...snipers, ...latecomers.slice(0, 5));
    expect(await shownCard(rig, launch.mint)).toMatchObject({ ...launch.expected(), top10Percent: top10, holders: 14 });
    expect(launch.expected().devWalletPercent).toBeCloseTo(3.42, 1);
    // 8.28 SOL was spent, of which 1.25% was fees, at $150.
    expect(cardOf(rig, launch.mint).volume).toBe(Math.round((8.28 / 1.0125) * 150));

    launch.sell(bundlers[1]);
    launch.sell(launch.creator, 50);
    launch.endSlot();
    expect(cardOf(rig, launch.mint)).toMatchObject({ ...launch.expected(), holders: 13 });
    const { wallets, basis } = rig.engine.coinLists.detail(rig.engine.coins.get(launch.mint)!);
    expect(basis).toBe("trades");
    expect(wallets.bundle?.map(({ address }) => address)).toEqual([bundlers[0]]);
    expect(wallets.sniper?.map(({ address }) => address).sort()).toEqual([...snipers].sort());
  });

  test("counts tokens that were sent away, once the coin is under the cursor", async () => {
    const rig = await startRig(limit);
    const launch = crowdedLaunch(rig);
    const [from, to] = [launch.creator, latecomers[0]!].map((owner) => rig.holdingOf(launch.mint, owner));
    const [sender, receiver] = [from, to].map((address) => rig.world.chain.get(address!)!);
    const withAmount = (account: NonNullable<typeof sender>, amount: bigint) => {
      const data = Buffer.from(account.data);
      data.writeBigUInt64LE(amount, 64);
      return { ...account, data };
    };
    rig.world.chain.put(
      to!,
      withAmount(receiver!, receiver!.data.readBigUInt64LE(64) + sender!.data.readBigUInt64LE(64)),
    );
    rig.world.chain.put(from!, withAmount(sender!, 0n));
    launch.endSlot();
    rig.engine.coinLists.detail(rig.engine.coins.get(launch.mint)!);
    await rig.clock.advance(500);
    expect(cardOf(rig, launch.mint)).toMatchObject({ devWalletPercent: 0, holders: 13 });
  });

  test("warns worst first, and says low risk only when everything is known", async () => {
    const rig = await startRig(limit);
    const calm = scriptLaunch(rig, { launchpad: "bonk", symbol: "CALM" });
    calm.endSlot(5);
    calm.buy(latecomers[0]!, 0.5);
    calm.endSlot();
    await rig.clock.advance(2_000);
    expect(cardOf(rig, calm.mint)).toMatchObject({ riskLevel: null, warnings: [] });
    expect(await shownCard(rig, calm.mint)).toMatchObject({ riskLevel: "low", warnings: [] });

    const copy = scriptLaunch(rig, { symbol: "calm" });
    copy.buy(copy.creator, 1);
    copy.buy(bundlers[0], 12);
    copy.sell(copy.creator, 10);
    copy.endSlot();
    const { riskLevel, warnings } = await shownCard(rig, copy.mint);
    expect(riskLevel).toBe("high");
    expect(warnings).toEqual([
      `Bundle holds ${Math.round(copy.share(bundlers[0]))}%`,
      "Creator has sold",
      `Top 10 hold ${Math.round(copy.share(bundlers[0], copy.creator))}%`,
      "Copied ticker",
    ]);
    expect(cardOf(rig, calm.mint).warnings).toEqual([]);
  });
});

describe.each(BUDGETS)("what the feed did not see, %s", (_, limit) => {
  test("a gap is unknown until it is filled, and then each trade counts once", async () => {
    const rig = await startRig(limit);
    const launch = crowdedLaunch(rig);
    const before = (await shownCard(rig, launch.mint)).volume!;
    await duringOutage(rig, () => {
      launch.buy(wallet("unseen"), 1.0125);
      launch.sell(snipers[0]);
      launch.endSlot();
    });
    launch.sell(wallet("unseen"), 50);
    launch.endSlot();
    expect(cardOf(rig, launch.mint)).toMatchObject({ volume: null, holders: null, bundlePercentage: null });

    rig.node.calls = [];
    const card = await shownCard(rig, launch.mint);
    expect(card).toMatchObject({ ...launch.expected(), holders: 14 });
    const { chartData } = rig.engine.coins.get(launch.mint)!;
    const traded = chartData.recent.slice(-3).reduce((sum, { amount }) => sum + amount, 0);
    expect(chartData.recent).toHaveLength(18);
    expect(card.volume).toBeCloseTo(before + (traded / 1e9) * 150, -0.5);
    expect(chartData.gaps).toEqual([]);
    // The two that were missed, and the launch in the search for missed launches.
    expect(rig.node.callsOf("getTransaction").length).toBeLessThanOrEqual(3);
  });

  test("a coin older than the server is rebuilt from its history", async () => {
    const rig = await startRig(limit);
    const launch = crowdedLaunch(rig);
    const { created_at, volume, marketCap, top10Percent } = await shownCard(rig, launch.mint);
    await rig.restart();
    await rig.clock.advance(1_500);
    const card = await shownCard(rig, launch.mint);
    expect(card).toMatchObject({ ...launch.expected(), created_at, volume, marketCap, top10Percent, holders: 14 });
  });

  test("too long a history leaves the largest accounts, without the pool, and the rest unknown", async () => {
    const rig = await startRig(limit);
    const launch = crowdedLaunch(rig);
    rig.world.drills.graduate({ mint: launch.mint });
    const { top10Percent, devWalletPercent, marketCap } = await shownCard(rig, launch.mint);
    rig.node.intercept = (method, [address], answer) =>
      method === "getSignaturesForAddress" && address === launch.mint
        ? Array.from({ length: 1_000 }, () => ({ signature: "old", slot: 1, err: null }))
        : answer();
    await rig.restart();
    await rig.clock.advance(1_500);
    const card = await shownCard(rig, launch.mint);
    expect(card).toMatchObject({ stage: "graduated", top10Percent, devWalletPercent });
    expect(card).toMatchObject({ volume: null, bundlePercentage: null, sniperPercentage: null });
    expect(card.marketCap! / marketCap!).toBeCloseTo(1, 1);
  });
});

describe.each(["bonk", "believe"] as const)("a %s coin, whose trades must be fetched one by one", (launchpad) => {
  const fetches = (rig: Rig) => rig.node.callsOf("getTransaction").length;

  test("costs nothing until it is shown, and is then complete through its graduation", async () => {
    const rig = await startRig();
    const launch = crowdedLaunch(rig, launchpad);
    await rig.clock.advance(1_000);
    expect(fetches(rig)).toBe(1);
    expect(cardOf(rig, launch.mint)).toMatchObject({ launchpad, holders: null, devWalletPercent: null });
    expect(await shownCard(rig, launch.mint)).toMatchObject({ ...launch.expected(), holders: 14, stage: "curve" });

    rig.world.drills.graduate({ mint: launch.mint });
    launch.sell(bundlers[1]);
    launch.buy(wallet("in the pool"), 1);
    const card = await shownCard(rig, launch.mint);
    expect(card).toMatchObject({ ...launch.expected(), stage: "graduated", bondingCurveProgress: 100 });
    const { price } = rig.world.floor.state(launch.coin);
    expect(card.marketCap! / ((price * rig.engine.coins.get(launch.mint)!.supply * 150) / 1e9)).toBeCloseTo(1, 2);
    const { wallets } = rig.engine.coinLists.detail(rig.engine.coins.get(launch.mint)!);
    await rig.clock.advance(500);
    expect(cardOf(rig, launch.mint).top10Percent).toBe(launch.share(...wallets.top10!.map(({ address }) => address)));
  });

  test("is let go when nobody looks, and a trade that could not be fetched is made up", async () => {
    const rig = await startRig();
    const launch = crowdedLaunch(rig, launchpad);
    await rig.clock.advance(1_000);
    await shownCard(rig, launch.mint);
    rig.node.intercept = (method, _params, answer) =>
      method === "getTransaction" ? Promise.reject(unreachable()) : answer();
    launch.sell(snipers[0]);
    await rig.clock.advance(500);
    expect(cardOf(rig, launch.mint).sniperPercentage).toBeNull();
    rig.node.intercept = (_method, _params, answer) => answer();
    expect(await shownCard(rig, launch.mint, 35_000)).toMatchObject({ ...launch.expected(), holders: 13 });

    await rig.clock.advance(90_000);
    const before = fetches(rig);
    launch.sell(bundlers[0]);
    await rig.clock.advance(1_000);
    expect(fetches(rig)).toBe(before);
    expect(await shownCard(rig, launch.mint)).toMatchObject({ ...launch.expected(), holders: 12 });
  });
});

test("a fee that starts very high is the first warning", async () => {
  const rig = await startRig();
  const launch = scriptLaunch(rig, { launchpad: "believe", decayingFee: true });
  await rig.clock.advance(1_000);
  const { riskLevel, warnings, marketCap } = await shownCard(rig, launch.mint);
  expect([riskLevel, warnings[0]]).toEqual(["high", expect.stringMatching(/^Venue fee \d\d%$/)]);
  expect(marketCap).toBeGreaterThan(0);
});

test("a side pool's trade counts, but sets no price", async () => {
  const rig = await startRig();
  const launch = crowdedLaunch(rig);
  rig.world.drills.graduate({ mint: launch.mint });
  await shownCard(rig, launch.mint);
  const seen: ObservedTransaction[] = [];
  rig.engine.feed.observed.listen((observed) => seen.push(observed));
  launch.buy(wallet("in the pool"), 1);
  launch.endSlot();
  await rig.clock.advance(500);
  const { slot, events } = seen.at(-1)!;
  const trade = events.find((event) => event.kind === "trade")!;
  const coin = rig.engine.coins.get(launch.mint)!;
  const { volume } = coin.tally!;
  expect(coin.price).toBe(trade.price);

  const stray = { ...trade, pool: wallet("side pool"), price: trade.price * 100 };
  rig.engine.coins.apply({ signature: "stray", slot: slot + 1, events: [stray] });
  expect(coin.price).toBe(trade.price);
  expect(Math.max(...coin.chartData.candles(60).map(([, , high]) => high))).toBeLessThan(stray.price);
  expect(coin.tally!.volume).toBe(volume + Number(trade.quoteAmount));
});

test("a believe coin whose creator holds nothing has an unknown Dev share, and is not called low risk", async () => {
  const rig = await startRig();
  const launch = scriptLaunch(rig, { launchpad: "believe" });
  launch.endSlot(5);
  launch.buy(wallet("buyer"), 0.1);
  await rig.clock.advance(1_000);
  expect(await shownCard(rig, launch.mint)).toMatchObject({ holders: 1, devWalletPercent: null, riskLevel: null });
});

test("a coin that moves to a pool whose trades we cannot read shows no frozen figures", async () => {
  const rig = await startRig();
  const { mint } = crowdedLaunch(rig);
  const { quoteMint, priceSlot: slot } = rig.engine.coins.get(mint)!;
  const move = { mint, quoteMint, pool: wallet("DAMM v1 pool"), foreign: true, tokenAmount: 1n, quoteAmount: 1n };
  rig.engine.coins.apply({ signature: "move", slot, events: [{ kind: "migrate", venue: "dbc", ...move }] });
  expect(cardOf(rig, mint)).toMatchObject({
    stage: "graduated",
    marketCap: null,
    volume: null,
    sniperPercentage: null,
  });
});
