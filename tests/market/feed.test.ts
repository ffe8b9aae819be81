import { expect, test } from "vitest";
import type { ObservedTransaction } from "../../server/market/feed/market-feed";
import { BUDGETS, cardOf, scriptLaunch, shownCard, wallet } from "../support/market";
import { type Rig, startRig } from "../support/rig";

/** Gives a Token-2022 mint these extensions in place of its own. */
function extend({ world: { chain } }: Rig, mint: string, extensions: Record<number, Buffer>) {
  const account = chain.get(mint)!;
  const records = Object.entries(extensions).flatMap(([type, data]) => [Buffer.from([+type, 0, data.length, 0]), data]);
  const data = Buffer.concat([account.data.subarray(0, 166), ...records]);
  chain.put(mint, { ...account, data });
  return data;
}

test("a mint's authorities and extensions become warnings, worst first", async () => {
  const rig = await startRig();
  const [risky, plain] = ["RISKY", "PLAIN"].map((symbol) => scriptLaunch(rig, { symbol }));
  const fee = Buffer.alloc(108);
  fee.writeUInt16LE(250, 106);
  const data = extend(rig, risky!.mint, { 1: fee, 12: Buffer.alloc(32, 1), 14: Buffer.alloc(64, 1) });
  for (const authority of [0, 46]) data.writeUInt32LE(1, authority);
  // Extensions that name nobody give nobody any power.
  extend(rig, plain!.mint, { 1: Buffer.alloc(108), 12: Buffer.alloc(32), 14: Buffer.alloc(64) });
  risky!.endSlot();
  // pump makes no such mint, so a list alone would not read it.
  await rig.clock.finish(rig.engine.coinLists.complete({ mints: [risky!.mint, plain!.mint] }));
  expect(await shownCard(rig, risky!.mint)).toMatchObject({
    riskLevel: "high",
    warnings: ["Can be frozen", "Can be seized", "Transfer hook", "More can be minted", "Transfer fee 2.5%"],
  });
  expect(await shownCard(rig, plain!.mint)).toMatchObject({ riskLevel: "low", warnings: [] });
});

test("a creator's third launch in a day is a serial launch", async () => {
  const rig = await startRig();
  const { floor, chain } = rig.world;
  const creator = wallet("busy");
  floor.ensureFunds(creator, 0n);
  const pump = floor.launchpadOf({ launchpad: "pump", name: "", symbol: "" });
  const mints = ["A", "B", "C"].map((symbol) => wallet(`mint ${symbol}`));
  for (const mint of mints) {
    const label = { name: "Coin", symbol: mint.slice(0, 5), uri: "" };
    chain.perform(
      creator,
      pump.launch(chain, { ...label, mint, creator, token2022: true, cashback: false, decayingFee: false }),
    );
    await rig.clock.advance(2_000);
  }
  expect(mints.map((mint) => cardOf(rig, mint).warnings)).toEqual([[], [], ["Serial launcher: 3 coins"]]);
});

test.each(BUDGETS)(
  "a trade that is reported twice, or whose logs were cut short, counts once, %s",
  async (_, limit) => {
    const rig = await startRig(limit);
    const subscribe = rig.node.subscribe.bind(rig.node);
    let cut = false;
    rig.node.subscribe = (subscription) =>
      subscribe({
        ...subscription,
        onResult(result) {
          const { value } = result as { value?: { logs?: string[] } };
          if (!value?.logs) return subscription.onResult(result);
          const told = { ...(result as object), value: { ...value, logs: cut ? ["Log truncated"] : value.logs } };
          subscription.onResult(told);
          subscription.onResult(told);
        },
      });
    await rig.restart();
    await rig.clock.advance(1_000);
    const transactions: ObservedTransaction[] = [];
    rig.engine.feed.observed.listen((observed) => transactions.push(observed));
    const launch = scriptLaunch(rig);
    launch.endSlot();
    await shownCard(rig, launch.mint);
    launch.buy(wallet("first"), 1.0125);
    launch.endSlot();
    cut = true;
    launch.buy(wallet("second"), 1.0125);
    await rig.clock.advance(1_000);
    expect(transactions.flatMap(({ events }) => events.map(({ kind }) => kind))).toEqual(["create", "trade", "trade"]);
    expect(cardOf(rig, launch.mint)).toMatchObject({ volume: 300, holders: 2 });
  },
);

test.each(BUDGETS)("the chart is sent whole once, and then only its last candles, %s", async (_, limit) => {
  const rig = await startRig(limit);
  const launch = scriptLaunch(rig);
  const request = { mint: launch.mint, seconds: 1 } as const;
  for (const trader of [launch.creator, wallet("b"), wallet("c")]) {
    launch.buy(trader, 1.0125);
    await rig.clock.advance(2_000);
  }
  await shownCard(rig, launch.mint);
  const coin = rig.engine.coins.get(launch.mint)!;
  const { update: first, sent } = rig.engine.charts.update(coin, request);
  expect(first).toMatchObject({ whole: true, history: "complete", supply: 1e9, quote: { symbol: "SOL", usd: 150 } });
  expect(first.candles.map((candle) => candle[5])).toEqual([1, 1, 1]);
  expect(first.candles[1]![1]).toBe(first.candles[0]![4]);
  expect(first.candles[2]![4] * 1e9 * 150).toBeCloseTo(first.coin.marketCap!, -0.5);

  launch.sell(launch.creator);
  await rig.clock.advance(1_000);
  const { update: next } = rig.engine.charts.update(coin, request, sent);
  expect(next).toMatchObject({ whole: false, creatorSales: [{ side: "sell", role: "dev" }] });
  expect(next.candles).toHaveLength(2);
  expect(next.candles[0]).toEqual(first.candles[2]);
  expect(next.holders?.map(({ address }) => address)).toEqual([wallet("b"), wallet("c")]);
});

test("a coin from before the server joins the lists when it nears graduation", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  rig.node.intercept = (method, [address], answer) =>
    method === "getSignaturesForAddress" && address !== mint ? [] : answer();
  await rig.restart();
  await rig.clock.advance(1_000);
  const listed = (list: "graduating" | "graduated") => rig.engine.coinLists.list({ list }).map((coin) => coin.mint);
  expect(listed("graduating")).toEqual([]);
  rig.world.drills.move({ mint, percent: 10 });
  await rig.clock.advance(1_500);
  expect(listed("graduating")).toEqual([mint]);
  rig.world.drills.graduate({ mint });
  await rig.clock.advance(1_500);
  expect([listed("graduating"), listed("graduated")]).toEqual([[], [mint]]);
});
