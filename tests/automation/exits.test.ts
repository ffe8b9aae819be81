import { describe, expect, test } from "vitest";
import { defaultSettings } from "../../protocol/accounts/default-settings";
import { exitSlippage } from "../../server/automation/exits/retries";
import { SOL } from "../support/rig";
import { guarded, stop, target } from "./guarded";

describe("a stop", () => {
  test.each([20, -20])("of %i holds above its level and sells once below it", async (fall) => {
    const { move, held, bought, exits, protection, notices } = await guarded(stop(fall));
    await move(-15);
    expect(held()).toBe(bought);
    const { state, next, levels } = await protection();
    expect({ state, next }).toEqual({ state: "protected", next: "sl" });
    await move(levels[0]!.distancePercent! + 0.1);
    expect(held()).toBe(bought);
    await move(-0.3);
    expect(held()).toBe(0n);
    expect(await exits()).toMatchObject([
      {
        status: "filled",
        origin: "exit",
        reason: expect.stringMatching(/^Stop loss at 20%: the price was 20\.\d% below entry/),
      },
    ]);
    expect(notices).toMatchObject([{ kind: "exit", title: "Exit fired: PEPE" }]);
  });

  test("whose sale reverts is quoted afresh, and warns until it fills", async () => {
    const { rig, move, exits, protection, loseSends, notices } = await guarded(stop(20));
    await rig.engine.settings.change(rig.userId, {
      exitPreferences: { slippagePercentage: 10, maxSlippagePercentage: 10 },
    });
    await move(-48, 0);
    rig.world.floor.sell(...firstHolder(rig));
    rig.world.floor.sell(...firstHolder(rig));
    rig.world.floor.sell(...firstHolder(rig));
    loseSends();
    await rig.clock.advance(1_000);
    expect(await protection()).toMatchObject({
      state: "retrying",
      warning: expect.stringMatching(/past your slippage/),
      failedTries: 1,
    });
    loseSends(false);
    await rig.clock.advance(3_000);
    const sales = await exits();
    expect(sales.map(({ status }) => status)).toEqual(["failed", "filled"]);
    for (const { minOut, expectedOut } of sales) expect(BigInt(minOut!)).toBe((BigInt(expectedOut!) * 9n) / 10n);
    expect(BigInt(sales[1]!.expectedOut!)).toBeLessThan(BigInt(sales[0]!.minOut!));
    expect(notices.map(({ kind }) => kind)).toEqual(["warning", "exit"]);
  });

  test("whose sale is lost is free again in under 25 s, and sells even though the price has recovered", async () => {
    const { rig, move, exits, held, loseSends } = await guarded(stop(20));
    loseSends();
    await move(-30);
    await move(60, 23_500);
    expect((await exits()).map(({ status }) => status)).toEqual(["expired", "pending"]);
    loseSends(false);
    await rig.clock.advance(3_000);
    expect(held()).toBe(0n);
  });

  test("fires again for a position that is bought again", async () => {
    const { rig, mint, move, exits } = await guarded(stop(20));
    await move(-25);
    await rig.buy(mint, SOL);
    await move(-25);
    expect((await exits()).map(({ status }) => status)).toEqual(["filled", "filled"]);
  });

  test("sells what is left after a sale from another app", async () => {
    const { rig, mint, outside, move, exits, bought, held } = await guarded(stop(20));
    outside.sellFromAnotherApp(mint, (bought * 4n) / 10n);
    await rig.clock.advance(500);
    const left = held();
    await move(-25);
    expect(await exits()).toMatchObject([{ status: "filled", amountIn: String(left) }]);
    expect(rig.positions()).toEqual([]);
  });

  test("leaves tokens of unknown cost alone", async () => {
    const { mint, outside, move, held, protection } = await guarded(stop(20));
    outside.give(mint, 777n);
    await move(-25);
    await move(-20);
    expect(held()).toBe(777n);
    expect(await protection()).toMatchObject({ state: "unprotected", warning: expect.stringMatching(/from outside/) });
  });

  test("does not fire on the price impact of the holder's own sale", async () => {
    const { rig, mint, exits } = await guarded(stop(15), 8n * SOL);
    await rig.sell(mint, 70);
    await rig.clock.advance(3_000);
    expect(await exits()).toEqual([]);
  });

  test("is not held up by a buy that was lost", async () => {
    const { rig, mint, move, held } = await guarded(stop(20));
    let lost: unknown;
    rig.node.intercept = (method, [wire], answer) =>
      method === "sendTransaction" && wire === (lost ??= wire) ? "lost" : answer();
    await rig.buy(mint);
    await move(-30, 2_000);
    expect(held()).toBe(0n);
  });

  test("sells the rest when a manual sale that had reserved it is lost", async () => {
    const { rig, mint, move, held, bought } = await guarded(stop(20));
    let lost: unknown;
    rig.node.intercept = (method, [wire], answer) =>
      method === "sendTransaction" && wire === (lost ??= wire) ? "lost" : answer();
    await rig.sell(mint, 50);
    await move(-30, 2_500);
    expect(held()).toBe(bought / 2n);
    await rig.clock.advance(25_000);
    expect(held()).toBe(0n);
  });

  test("waits through a migration, with the last price marked, and then sells in the pool", async () => {
    const { rig, mint, outside, move, exits, protection } = await guarded(stop(30));
    const value = rig.positions()[0]!.valueLamports;
    outside.completeCurve(mint);
    await rig.clock.advance(8_000);
    expect(rig.positions()).toMatchObject([{ priceStatus: "migrating", valueLamports: value }]);
    expect(await protection()).toMatchObject({ warning: expect.stringMatching(/migrating/) });
    outside.migrate(mint);
    await move(5, 2_000);
    expect(await exits()).toEqual([]);
    await move(-90);
    expect(await exits()).toMatchObject([{ status: "filled", venue: "pumpswap" }]);
  });

  test("on a frozen holding says so and burns no fees, and sells once it thaws", async () => {
    const { rig, mint, outside, move, exits, protection, held, notices } = await guarded(stop(20));
    outside.freeze(mint);
    await move(-30, 30_000);
    expect(await exits()).toEqual([]);
    expect(await protection()).toMatchObject({
      state: "blocked",
      warning: expect.stringMatching(/frozen.*cannot be sold/),
    });
    expect(notices).toMatchObject([{ kind: "warning" }]);
    outside.freeze(mint, false);
    await rig.clock.advance(2_000);
    expect(held()).toBe(0n);
  });

  test("that was crossed while the server was down fires at start-up, with a short-lived blockhash", async () => {
    const { rig, move, held, loseSends } = await guarded(stop(20));
    await rig.restart(() => move(-30, 60_000));
    loseSends();
    await rig.clock.advance(1_500);
    expect(rig.engine.outbox.pending()[0]!.last_valid_height - rig.world.chain.slot).toBeLessThan(50);
    loseSends(false);
    await rig.clock.advance(3_000);
    expect(held()).toBe(0n);
  });

  test.each([
    ["the pool's subscription", "open", (method: string) => method === "accountSubscribe", 1_500],
    ["the pool's subscription", "closed", (method: string) => method === "accountSubscribe", 16_000],
    ["the whole socket", "closed", () => true, 4_500],
  ])("fires although %s has gone quiet, with the terminal %s", async (_, terminal, isQuiet, withinMs) => {
    const { rig, move, held } = await guarded(stop(20));
    if (terminal === "open") await rig.engine.coinLists.index();
    await rig.clock.advance(1_000);
    rig.node.drops = ({ method }) => isQuiet(method);
    await move(-30, withinMs);
    expect(held()).toBe(0n);
  });
});

function firstHolder(rig: Awaited<ReturnType<typeof guarded>>["rig"]) {
  const { floor } = rig.world;
  const [coin] = [...floor.coins.values()];
  const holder = coin!.buyers.find((buyer) => buyer !== coin!.creator && floor.holding(coin!, buyer) > 0n)!;
  return [coin!, holder, floor.holding(coin!, holder)] as const;
}

describe("take-profits", () => {
  const ladder = { ...target(1, 30, 50), ...target(2, 60, 50), ...target(3, 200, 100) };

  test("each sells its share of the balance at that moment, once, across a restart", async () => {
    const { rig, move, held, bought, protection } = await guarded(ladder);
    await move(40);
    expect(held()).toBe(bought - bought / 2n);
    await rig.restart();
    await move(-20);
    await move(30);
    expect(held()).toBe(bought - bought / 2n);
    await move(30);
    expect(held() - bought / 4n).toBeLessThanOrEqual(1n);
    expect((await protection()).levels.map(({ id, state }) => `${id} ${state}`)).toEqual([
      "tp3 armed",
      "tp1 fired",
      "tp2 fired",
    ]);
  });

  test("that are passed together sell together", async () => {
    const { move, held, bought, exits } = await guarded(ladder);
    await move(90);
    expect(await exits()).toHaveLength(1);
    expect(held() - bought / 4n).toBeLessThanOrEqual(1n);
  });

  test("ignore a tick in the logs that no sell quote bears out", async () => {
    const { rig, mint, exits } = await guarded(target(1, 60, 100));
    const tick = {
      kind: "trade",
      venue: "pump",
      mint,
      quoteMint: rig.engine.coins.get(mint)!.quoteMint,
      side: "buy",
      trader: mint,
      progress: 0.5,
      unixTime: 0,
    };
    const amounts = {
      tokenAmount: 1n,
      quoteAmount: 1n,
      traderQuote: 1n,
      fee: 0n,
      price: rig.engine.prices.peek(mint)!.pool!.price * 650,
    };
    rig.engine.feed.observed.emit({
      signature: "tick",
      slot: rig.world.chain.slot,
      events: [{ ...tick, ...amounts }],
    } as never);
    await rig.clock.advance(3_000);
    expect(await exits()).toEqual([]);
  });

  test("whose sale failed wait for their price again", async () => {
    const { move, exits, held, bought } = await guarded(target(1, 50, 100));
    await move(60, 0);
    await move(-35, 5_000);
    expect(held()).toBe(bought);
    await move(60);
    expect((await exits()).map(({ status }) => status)).toEqual(["failed", "filled"]);
  });
});

test("a trailing stop follows the peak, and remembers it across a restart", async () => {
  const { rig, move, held, bought, exits } = await guarded({
    trailing_trigger_percentage: 25,
    trailing_sell_percentage: 100,
  });
  await move(100);
  await move(-20);
  await rig.restart();
  await rig.clock.advance(2_000);
  expect(held()).toBe(bought);
  await move(-10);
  expect(await exits()).toMatchObject([
    {
      status: "filled",
      reason: expect.stringMatching(/^Trailing stop at 25%: the price was 2[78]\.\d% below its peak/),
    },
  ]);
});

test("a time limit counts from the buy, across a restart", async () => {
  const { rig, held, bought } = await guarded({ time_trigger_seconds: 60, time_sell_percentage: 100 });
  await rig.restart(() => rig.clock.advance(30_000));
  await rig.clock.advance(27_000);
  expect(held()).toBe(bought);
  await rig.clock.advance(4_000);
  expect(held()).toBe(0n);
});

describe("the creator's sale", () => {
  test("fires its level, where other traders' sales do not", async () => {
    const { rig, mint, outside, move, held, bought, exits } = await guarded({ creator_sell_percentage: 100 });
    await move(-20, 2_000);
    expect(held()).toBe(bought);
    outside.creatorSells(mint);
    await rig.clock.advance(1_000);
    expect(await exits()).toMatchObject([{ status: "filled", reason: "The coin's creator sold." }]);
  });

  test("is found after a restart", async () => {
    const { rig, mint, outside, held } = await guarded({ creator_sell_percentage: 100 });
    await rig.restart(async () => outside.creatorSells(mint));
    await rig.clock.advance(3_000);
    expect(held()).toBe(0n);
  });

  test("does not count if it came before the level was set", async () => {
    const { rig, mint, outside, strategy, exits } = await guarded(stop(50));
    outside.creatorSells(mint);
    await rig.clock.advance(1_000);
    await rig.engine.strategies.update(rig.userId, strategy.id, { creator_sell_percentage: 100 });
    await rig.clock.advance(15_000);
    expect(await exits()).toEqual([]);
  });
});

describe("while an exit is in flight", () => {
  test("deleting its strategy does not lose it", async () => {
    const { rig, strategy, move, held, loseSends } = await guarded(stop(20));
    loseSends();
    await move(-30);
    await rig.engine.strategies.remove(rig.userId, strategy.id);
    await rig.restart(() => rig.clock.advance(30_000));
    loseSends(false);
    await rig.clock.advance(4_000);
    expect(held()).toBe(0n);
  });

  test("editing its level, or moving it to another slot, does not double it", async () => {
    const { rig, strategy, move, held, bought, loseSends } = await guarded(target(1, 30, 50));
    loseSends();
    await move(80);
    await rig.engine.strategies.update(rig.userId, strategy.id, { ...target(1, 10, 60), ...target(2, 30, 50) });
    loseSends(false);
    await rig.clock.advance(30_000);
    expect(held()).toBe(bought - bought / 2n);
  });

  test("taking the position's exits off calls off the retries", async () => {
    const { rig, move, held, bought, loseSends, protection } = await guarded(stop(20));
    loseSends();
    await move(-30);
    await rig.engine.exits.override(rig.userId, rig.positions()[0]!.id, { source: "none" });
    await rig.clock.advance(30_000);
    loseSends(false);
    await rig.clock.advance(5_000);
    expect(held()).toBe(bought);
    expect((await protection()).state).toBe("unprotected");
  });
});

test("a position's own levels replace its wallet's, and end with it", async () => {
  const { rig, mint, move, held, protection } = await guarded(stop(10));
  await rig.buy(mint, SOL / 10n, { exits: stop(40) });
  await rig.db.deleteFrom("guards").execute();
  await rig.restart();
  await move(-20, 2_000);
  expect(await protection()).toMatchObject({ source: "levels", state: "protected" });
  await move(-30);
  expect(held()).toBe(0n);
  await rig.buy(mint);
  expect(await protection()).toMatchObject({ source: "wallet", levels: [{ trigger: 10 }] });
});

test("a partial stop fires once, and can be set afresh at another level", async () => {
  const { rig, move, held, bought, protection } = await guarded(stop(10, 50));
  await move(-15);
  await move(-10);
  expect((await protection()).state).toBe("unprotected");
  await rig.engine.exits.override(rig.userId, rig.positions()[0]!.id, { source: "levels", levels: stop(40) });
  await move(-5);
  expect(held()).toBe(bought - bought / 2n);
  await move(-25);
  expect(held()).toBe(0n);
});

test("exit slippage widens from 15% to the cap of 50%", () => {
  expect([0, 1, 2, 3, 9].map((tries) => exitSlippage(defaultSettings, tries))).toEqual([
    1_500n,
    2_250n,
    3_375n,
    5_000n,
    5_000n,
  ]);
});
