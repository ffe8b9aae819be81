import { expect, test } from "vitest";
import { defaultSettings } from "../../protocol/accounts/default-settings";
import { type SettingsChange, withChange } from "../../protocol/accounts/settings-change";
import { presetTerms } from "../../protocol/trading/presets";
import { UserSettings } from "../../server/accounts/user-settings";
import { exitLanding } from "../../server/execution/landing";
import { guarded, stop } from "../automation/guarded";
import { SOL, startRig } from "../support/rig";

test("settings from before presets trade as they did, and tradingPreferences is always the active preset", async () => {
  const { engine, userId } = await startRig();
  const own = {
    ...defaultSettings.tradingPreferences,
    quickBuyAmountSol: 0.01,
    slippagePercentage: 7,
    autoBribe: true,
  };
  const settings = JSON.stringify({ tradingPreferences: own });
  await engine.db.updateTable("users").set({ settings }).where("id", "=", userId).execute();
  const store = new UserSettings(engine.db);
  const change = (section: SettingsChange) => store.change(userId, section);

  const opened = await store.of(userId);
  expect([opened.tradingPreferences, presetTerms(opened, 1, "buy"), presetTerms(opened, 1, "sell")]).toEqual([
    own,
    own,
    own,
  ]);
  expect((await change({ presets: { active: 2 } })).tradingPreferences).toMatchObject({
    quickBuyAmountSol: 0.01,
    priorityFeeSol: 0.001,
  });
  expect((await change({ preset2: { bigBuyAmountSol: 3 } })).tradingPreferences.bigBuyAmountSol).toBe(3);
  expect((await change({ preset3: { bigBuyAmountSol: 4 } })).tradingPreferences.bigBuyAmountSol).toBe(3);
  await change({ preset2: { ownSaleTerms: true } });
  expect((await change({ tradingPreferences: own })).preset2).toMatchObject({ ...own, ownSaleTerms: true });
  await change({ tradingPreferences: { slippagePercentage: 40 } });
  const back = await change({ presets: { active: 1 } });
  expect([back.tradingPreferences, back.preset2.slippagePercentage]).toEqual([own, 40]);
  expect(await new UserSettings(engine.db).of(userId)).toEqual(back);
});

test("an order goes by the preset that it names and its side, and by tradingPreferences if it names none", async () => {
  const rig = await startRig();
  const tokenAddress = rig.launch();
  const sale = { ownSaleTerms: true, salePriorityFeeSol: 0.003 };
  await rig.engine.settings.change(rig.userId, { preset1: sale, preset2: { quickBuyAmountSol: 2 } });
  const feeOf = async (order: object) =>
    Math.round(Number((await rig.trade({ tokenAddress, ...order })).fill!.networkFeeLamports) / 100_000);
  expect(await feeOf({ side: "buy", preset: 2 })).toBe(10);
  expect((await rig.engine.orders.swapsOf(rig.userId, 1))[0]!.amount_in).toBe(String(2n * SOL));
  expect(await feeOf({ side: "sell", amount: 30, preset: 1 })).toBe(30);
  expect(await feeOf({ side: "sell", amount: 30 })).toBe(1);
  expect(await feeOf({ side: "sell", amount: 30, preset: 1, tradingPreferences: { priorityFeeSol: 0.002 } })).toBe(20);
});

test("a preset's strategy guards the position that it opens, never one that it adds to, and is not lost unseen", async () => {
  const { rig, mint, state } = await guarded(stop(10));
  const { userId, engine } = rig;
  const wide = await engine.strategies.create(userId, { name: "Wide", ...stop(40) });
  await engine.settings.change(userId, { preset2: { strategyId: wide.id } });
  const stopOf = async (coin: string) => {
    const { source, levels } = (await state()).protections.find((one) => one.mint === coin)!;
    return [source, levels[0]?.trigger];
  };
  const foreseen = async (tokenAddress: typeof mint) => {
    const order = { side: "buy", walletId: rig.wallet.id, tokenAddress, amountIn: SOL, preset: 2 } as const;
    return (await engine.consequences.of(userId, { type: "order", order }))[0]!.armed[0]!.trigger;
  };
  const opened = rig.launch();
  expect([await foreseen(mint), await foreseen(opened)]).toEqual([10, 40]);
  await rig.buy(mint, SOL / 10n, { preset: 2 });
  await rig.buy(opened, SOL / 10n, { preset: 2 });
  await rig.buy(opened, SOL / 10n, { preset: 1 });
  expect([await stopOf(mint), await stopOf(opened)]).toEqual([
    ["wallet", 10],
    ["strategy", 40],
  ]);

  const inFlight = rig.launch();
  await rig.place({ side: "buy", tokenAddress: inFlight, preset: 2 });
  await engine.strategies.remove(userId, wide.id);
  await rig.clock.advance(5_000);
  expect(await stopOf(inFlight)).toEqual(["levels", 40]);
  expect(await rig.buy(mint, SOL / 10n, { preset: 2 })).toMatchObject({
    status: "refused",
    error: expect.stringMatching(/strategy of preset 2 has been deleted/),
  });
  expect((await rig.sell(mint, 50, { preset: 2 })).status).toBe("filled");
});

const inSol = (lamports: bigint) => Number((Number(lamports) / 1e9).toFixed(4));

test("a resting buy keeps the preset that it was placed with, through a switch and a restart", async () => {
  const rig = await startRig();
  const { userId } = rig;
  const tokenAddress = rig.launch();
  const wide = await rig.engine.strategies.create(userId, { name: "Wide", ...stop(40) });
  await rig.engine.settings.change(userId, { preset2: { strategyId: wide.id } });
  await rig.engine.resting.place(userId, {
    ...{ id: "dip", side: "buy", tokenAddress, amountLamports: String(SOL / 10n), expiresInSeconds: 60, preset: 2 },
    marketCapUsd: await rig.engine.consequences.marketCapAfter(tokenAddress, -20),
  });
  await rig.engine.settings.change(userId, { presets: { active: 3 } });
  await rig.restart();
  rig.world.drills.move({ mint: tokenAddress, percent: -25 });
  await rig.clock.advance(5_000);
  const [{ preset, fill, route }] = await rig.engine.orders.swapsOf(userId, 1);
  expect([preset, inSol(fill.networkFee), route]).toEqual([2, 0.001, "rpc"]);
  expect(rig.engine.exits.viewOf(userId).protections).toMatchObject([{ source: "strategy", strategyId: wide.id }]);
});

test.each([
  ["the buys' tip, as it did before presets", {}, undefined, [0.0005, 0.01]],
  ["the buys' tip while sales set none", { ownSaleTerms: true, saleBribeAmountSol: 0.003 }, undefined, [0.0005, 0.01]],
  [
    "the sales' tip",
    { ownSaleTerms: true, saleMevProtection: true, saleBribeAmountSol: 0.003 },
    undefined,
    [0.0005, 0.003],
  ],
  ["its own tip, with an exit's fee", {}, { bribeAmountSol: 0.002 }, [0.0005, 0.002]],
  ["its own fee, with an exit's protection", {}, { priorityFeeSol: 0.004 }, [0.004, 0.01]],
])("an automated sale pays %s", (_, preset, own, paid) => {
  const settings = withChange(defaultSettings, { preset1: preset, exitPreferences: { mevProtection: true } });
  const { priorityFee, tip } = exitLanding(settings, own);
  expect([inSol(priorityFee.manual), inSol(tip!.manual)]).toEqual(paid);
});
