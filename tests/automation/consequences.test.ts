import { describe, expect, test } from "vitest";
import { Refusal } from "../../protocol/base/errors";
import { changeSchema } from "../../protocol/trading/automation";
import { startFundsRig } from "../support/funds-rig";
import { unreachable } from "../support/in-process-node";
import { type Rig, SOL } from "../support/rig";
import { guarded, stop, target } from "./guarded";

const ask = (rig: Rig, change: object) => rig.engine.consequences.of(rig.userId, changeSchema.parse(change));
const named = (levels) => levels.map(({ id, trigger }) => `${id} ${trigger}`);
const armedIn = ({ levels }) => named(levels.filter(({ state }) => state === "armed"));

async function askOrder(rig: Rig, tokenAddress: string, amountIn: bigint, more = {}) {
  const order = { side: "buy" as const, walletId: rig.wallet.id, tokenAddress, amountIn, ...more };
  return (await rig.engine.consequences.of(rig.userId, { type: "order", order }))[0]!;
}

const restingBuy = (rig: Rig, multiple: number, exits: object) => ({
  id: "later",
  side: "buy" as const,
  tokenAddress: rig.positions()[0]!.mint,
  amountLamports: String(SOL / 100n),
  marketCapUsd: rig.positions()[0]!.marketcapUSD! * multiple,
  expiresInSeconds: 600,
  exits,
});

describe("a buy's levels", () => {
  test.each(["at once", "resting", "after a crash"])("replace only those of their kind: %s", async (how) => {
    const { rig, mint, move, held, protection } = await guarded({});
    await rig.buy(mint, SOL / 5n, { exits: { ...stop(20), ...target(1, 300, 10), ...target(2, 400, 10) } });
    const exits = target(1, 100, 50);
    if (how === "resting") {
      const order = restingBuy(rig, 1.05, exits);
      expect(named((await ask(rig, { type: "resting", order }))[0]!.armed)).toEqual(["sl 20", "tp1 100"]);
      await rig.engine.resting.place(rig.userId, order);
      await move(6, 2_000);
    } else {
      expect(named((await askOrder(rig, mint, SOL / 10n, { exits })).armed)).toEqual(["sl 20", "tp1 100"]);
      await rig.buy(mint, SOL / 10n, { exits });
    }
    expect(armedIn(await protection())).toEqual(["sl 20", "tp1 100"]);
    await rig.restart(async () => void (how === "after a crash" && (await rig.db.deleteFrom("guards").execute())));
    await rig.clock.advance(1_000);
    expect(armedIn(await protection())).toEqual(["sl 20", "tp1 100"]);
    await move(-40);
    expect(held()).toBe(0n);
  });

  test("keep the stop of the strategy that guards the position, and do not arm a fired level again", async () => {
    const { rig, mint, move, exits, protection } = await guarded({ ...stop(20), ...target(1, 30, 50) });
    await move(80);
    await rig.buy(mint, SOL / 100n, { exits: { creator_sell_percentage: 100 } });
    expect(armedIn(await protection())).toEqual(["sl 20", "creator 0"]);
    expect(await exits()).toHaveLength(1);
  });

  test("stand in for the wallet's strategy on a first buy, whose preview says so", async () => {
    const { rig, state } = await guarded(stop(20));
    const mint = rig.launch({ symbol: "DOG" });
    const exits = target(1, 100, 50);
    const { armed, removed } = await askOrder(rig, mint, SOL / 10n, { exits });
    expect([named(armed), named(removed)]).toEqual([["tp1 100"], ["sl 20"]]);
    await rig.buy(mint, SOL / 10n, { exits });
    await rig.restart(async () => void (await rig.db.deleteFrom("guards").execute()));
    expect(armedIn((await state()).protections.find((one) => one.mint === mint)!)).toEqual(["tp1 100"]);
  });

  test("that were stored when a buy replaced every level stay as they were", async () => {
    const { rig, mint, protection } = await guarded({});
    await rig.buy(mint, SOL / 5n, { exits: stop(20) });
    const { settledAt } = await rig.buy(mint, SOL / 10n, { exits: target(1, 100, 50) });
    const override = { source: "levels", levels: target(1, 100, 50) };
    const memory = JSON.stringify({ override, overriddenAt: settledAt, rearmed: [] });
    await rig.restart(async () => void (await rig.db.updateTable("guards").set({ memory }).execute()));
    expect(armedIn(await protection())).toEqual(["tp1 100"]);
  });
});

describe("a preview names what is then sold at once", () => {
  test("for a fired take-profit that is moved to a level already passed", async () => {
    const { rig, move, held, protection } = await guarded(target(1, 30, 50));
    await move(100);
    const { positionId } = await protection();
    const before = held();
    const to = (rise: number) => ({ source: "levels" as const, levels: target(1, rise, 50) });
    expect(await ask(rig, { type: "exits", positionId, override: to(30) })).toMatchObject([{ sale: null, armed: [] }]);
    expect(await ask(rig, { type: "exits", positionId, override: to(40) })).toMatchObject([
      { symbol: "PEPE", sale: { percent: 50, reason: expect.stringMatching(/^Take profit 1 at 40%/) } },
    ]);
    await rig.clock.advance(1_000);
    expect(held()).toBe(before);
    await rig.engine.exits.override(rig.userId, positionId, to(40));
    await rig.clock.advance(1_000);
    expect(held()).toBe(before - before / 2n);
    await rig.engine.exits.override(rig.userId, positionId, to(500));
    expect(named((await protection()).chosenLevels)).toEqual(["tp1 500"]);
  });

  test("for a strategy that is edited, assigned, or deleted in favour of the wallet's", async () => {
    const { rig, move, held, strategy, protection } = await guarded(stop(20));
    const { strategies, exits } = rig.engine;
    const { id: strategyId } = await strategies.create(rig.userId, { name: "Wide", ...stop(80) });
    const assign = (id: string | null) => ask(rig, { type: "assign", strategyIds: { [rig.wallet.id]: id } });
    expect(await assign(null)).toMatchObject([{ armed: [], removed: [{ id: "sl" }], sale: null }]);
    await exits.override(rig.userId, (await protection()).positionId, { source: "strategy", strategyId });
    await move(-40);
    expect(await assign(null)).toEqual([]);
    expect(await ask(rig, { type: "deleteStrategy", strategyId: strategy.id })).toEqual([]);
    expect(await ask(rig, { type: "editStrategy", strategyId, change: stop(30, 25) })).toMatchObject([
      { sale: { percent: 25 } },
    ]);
    expect(await ask(rig, { type: "deleteStrategy", strategyId })).toMatchObject([
      { armed: [{ trigger: 20 }], sale: { percent: 100 } },
    ]);
    await strategies.remove(rig.userId, strategyId);
    await rig.clock.advance(1_000);
    expect(held()).toBe(0n);
  });

  test.each([
    { fall: 36, spend: SOL / 100n, level: 25, sells: true },
    { fall: 36, spend: 2n * SOL, level: 25, sells: false },
    { fall: null, spend: 3n * SOL, level: 2, sells: true },
    { fall: null, spend: 3n * SOL, level: 3, sells: false },
  ])("for a buy of $spend with a stop of $level, after a fall of $fall", async ({ fall, spend, level, sells }) => {
    const { rig, mint: heldMint, move } = await guarded({});
    const mint = fall ? heldMint : rig.launch({ symbol: "DOG" });
    if (fall) await move(-fall);
    const { sale } = await askOrder(rig, mint, spend, { exits: stop(level) });
    expect(sale?.percent).toBe(sells ? 100 : undefined);
    expect(await rig.buy(mint, spend, { exits: stop(level) })).toMatchObject({ status: "filled" });
    await rig.clock.advance(2_000);
    expect(rig.tokensOnChain(mint) === 0n).toBe(sells);
  });

  test("for a resting buy, at the market cap that it waits for", async () => {
    const { rig } = await guarded({});
    const at = (multiple: number) => ask(rig, { type: "resting", order: restingBuy(rig, multiple, stop(25)) });
    expect(await at(0.9)).toMatchObject([{ sale: null }]);
    expect(await at(0.6)).toMatchObject([{ sale: { percent: 100 } }]);
  });

  test("for a sale that takes the rest below its stop", async () => {
    const { rig, mint, held } = await guarded(stop(8), 5n * SOL);
    const selling = (tenths: bigint) => askOrder(rig, mint, (held() * tenths) / 10n, { side: "sell" });
    expect(await selling(1n)).toMatchObject({ sale: null });
    expect(await selling(10n)).toMatchObject({ sale: null, removed: [], droppedSale: null });
    expect(await selling(9n)).toMatchObject({ sale: { percent: 100 } });
    await rig.sell(mint, 90);
    await rig.clock.advance(2_000);
    expect(held()).toBe(0n);
  });
});

test("a stop beside tokens of unknown cost says what share it guards", async () => {
  const { rig, mint, outside, bought, protection } = await guarded(stop(20), SOL / 100n);
  outside.give(mint, bought * 40n);
  await rig.clock.advance(2_000);
  expect(await protection()).toMatchObject({ guardedPercent: 2.4, warning: expect.stringContaining("guard 2.4%") });
  expect(await askOrder(rig, mint, SOL / 100n, { exits: stop(1) })).toMatchObject({
    guardedPercent: 4.7,
    sale: { percent: expect.closeTo(4.76, 1) },
  });
});

test("a resume names the panic's sales that have not gone through", async () => {
  const { rig, held, bought } = await guarded(stop(20));
  expect(await ask(rig, { type: "resume" })).toEqual([]);
  rig.node.intercept = () => Promise.reject(unreachable());
  await rig.clock.advance(90_000);
  await rig.engine.halts.halt(rig.userId);
  await rig.clock.advance(2_000);
  expect(held()).toBe(bought);
  expect(await ask(rig, { type: "resume" })).toMatchObject([
    { symbol: "PEPE", droppedSale: { percent: 100 }, sale: null, armed: [{ id: "sl" }] },
  ]);
});

test("nobody can preview a change to another user's position, strategy or wallet", async () => {
  const { rig, strategy, protection } = await guarded(stop(20));
  for (const change of [
    { type: "exits", positionId: (await protection()).positionId, override: { source: "none" } },
    { type: "deleteStrategy", strategyId: strategy.id },
    { type: "editStrategy", strategyId: strategy.id, change: {} },
    { type: "assign", strategyIds: { [rig.wallet.id]: null } },
    { type: "resting", order: { ...restingBuy(rig, 2, {}), walletId: rig.wallet.id } },
  ])
    await expect(rig.engine.consequences.of("stranger", changeSchema.parse(change))).rejects.toThrow(Refusal);
});

test("a buy that is too small still has a preview, which holds the refusal", async () => {
  const { rig, client } = await startFundsRig();
  const call = client((await rig.engine.sessions.begin(rig.userId)).accessToken);
  const buy = { tradeId: "p", side: "buy", tokenAddress: rig.launch(), amountLamports: "1" };
  const answer = await call("POST", "/orders/preview", buy);
  expect(answer).toMatchObject({ status: 200, body: { refusal: { code: "order.tooSmall" } } });
});

test("an assignment to thousands of wallets is refused by its length alone", () => {
  const strategyIds = { ...Array(25_000).fill(0) };
  const { error } = changeSchema.safeParse({ type: "assign", strategyIds });
  expect(error?.issues).toMatchObject([{ message: "must hold at most 1000 items" }]);
});
