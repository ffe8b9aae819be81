import { describe, expect, test } from "vitest";
import { levelsOf } from "../../protocol/trading/levels";
import { withAttempt } from "../../server/automation/attempts";
import { orderIn } from "../../server/automation/decision";
import { decideExits } from "../../server/automation/exits/decide-exits";
import { newExitState, savedExitsSchema } from "../../server/automation/exits/exit-state";
import { atCap, breakeven, stop, stopAbove, target } from "./levels";

const TOKENS = 1_000n;
const BOUGHT_AT = "2026-01-01T00:00:00.000Z";
const trailing = (fall: number, sell = 100) => ({ trailing_trigger_percentage: fall, trailing_sell_percentage: sell });
const timeLimit = (seconds: number) => ({ time_trigger_seconds: seconds, time_sell_percentage: 100 });
const creator = { creator_sell_percentage: 100 };
const configOf = (levels: object) => ({ source: "levels", strategyId: null, levels: levelsOf(levels) });
const poolAt = (price: number) => ({ price, quote: (_, tokens: bigint) => ({ amountOut: tokens * BigInt(price) }) });
const position = {
  bought: TOKENS,
  unknown: 0n,
  soldTokens: 0n,
  entryCost: 100n * TOKENS,
  invested: 100n * TOKENS,
  boughtAt: BOUGHT_AT,
};

function frozen(value) {
  if (value && typeof value === "object") Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

const factsAt = (price: number, more = {}) => ({
  position,
  heldMs: 0,
  haltedAt: null,
  pool: poolAt(price),
  marketCapPerPrice: 100,
  isPriceCurrent: true,
  ownTrade: null,
  nowMs: 0,
  ...more,
});

/** A position that was bought at a price of 100. Its state is frozen, so a decision that writes to it throws. */
function holding(levels: object) {
  let state = newExitState(configOf(levels));
  function on(event) {
    const decision = decideExits(frozen(state), event);
    state = decision.state;
    return decision;
  }
  const tick = (price: number, more = {}) => on({ type: "tick", facts: factsAt(price, more) });
  return {
    on,
    tick,
    state: () => state,
    /** The levels that are due at this price, or "panic". */
    due: (price: number, more = {}) => orderIn(tick(price, more))?.key,
    /** Sends whatever is due at this price, with this outcome. */
    sell(price: number, outcome = {}) {
      const intent = orderIn(tick(price));
      if (!intent) return undefined;
      const attempt = { number: state.attempts.length, status: "filled", unsold: 0n, plan: intent.order.levels };
      state = { ...state, attempts: withAttempt(state.attempts, { ...attempt, ...outcome }) };
      return intent;
    },
    edit: (edited: object) => on({ type: "strategiesChanged", config: configOf(edited) }),
    restart() {
      const saved = savedExitsSchema.parse(JSON.parse(JSON.stringify(state.saved)));
      state = { ...newExitState(state.config, saved), attempts: state.attempts };
    },
  };
}

const failed = (code = "order.priceMoved") => ({ status: "failed", code });
const refused = (message: string) => ({ type: "refused", refusal: { code: "chain.unavailable", message } });
const ladder = { ...target(1, 50, 25), ...target(2, 100, 25) };

// prettier-ignore
test.each([
  ["a price that stays inside the levels sells nothing", { ...stop(20), ...ladder }, [100, 81, 149], []],
  ["a stop fires exactly at its level", stop(20, 50), [81, 80], ["sl at 80"]],
  ["a gap through the stop sells once, at the gapped price", stop(20, 50), [100, 90, 55, 50], ["sl at 55"]],
  ["take-profits fire in turn", ladder, [149, 150, 199, 200], ["tp1 at 150", "tp2 at 200"]],
  ["levels passed together sell together", ladder, [100, 250, 300], ["tp1,tp2 at 250"]],
  ["a fired level does not fire again", ladder, [150, 100, 150], ["tp1 at 150"]],
  ["a stop still fires after a take-profit", { ...stop(20), ...ladder }, [150, 80], ["tp1 at 150", "sl at 80"]],
  ["a level of 100% stays armed for tokens that outlive its sale", stop(20), [80, 79], ["sl at 80", "sl at 79"]],
  ["a trailing stop follows the peak", trailing(10, 50), [100, 200, 181, 180, 100], ["trailing at 180"]],
  ["a trailing stop's peak starts at the first price seen", trailing(10, 50), [50, 46, 45], ["trailing at 45"]],
  ["a gap through both stops sells both", { ...stop(20, 50), ...trailing(10, 50) }, [100, 70], ["sl,trailing at 70"]],
  ["a stop at entry fires exactly there", stopAbove(0, 50), [150, 101, 100, 90], ["sl_gain at 100"]],
  ["a stop above entry keeps a gain", stopAbove(20, 50), [150, 121, 120], ["sl_gain at 120"]],
  ["a stop at a market cap", atCap("sl", 8_000, 50), [100, 81, 80, 70], ["sl_cap at 80"]],
  ["a take-profit at a market cap", atCap("tp1", 30_000, 50), [299, 300, 400], ["tp1_cap at 300"]],
  ["a rise and a market cap of one figure are two levels", { ...target(1, 50, 25), ...atCap("tp2", 50, 25) }, [100, 150], ["tp2_cap at 100", "tp1 at 150"]],
  ["a stop to entry waits for a take-profit", { ...ladder, ...breakeven }, [90, 150, 101, 100], ["tp1 at 150", "breakeven at 100"]],
  ["a stop's sale does not move the stop to entry", { ...stop(20, 50), ...breakeven }, [80, 70], ["sl at 80"]],
])("%s", (_, levels, prices, sales) => {
  const { sell } = holding(levels);
  expect(prices.flatMap((price) => sell(price)?.key.concat(` at ${price}`) ?? [])).toEqual(sales);
});

test("a sale lists its stops first, with each level's share and reason", () => {
  const { tick } = holding({ ...target(1, 50, 25), ...timeLimit(60) });
  expect(orderIn(tick(160, { heldMs: 60_000 })).order).toMatchObject({
    origin: "exit",
    size: { ofBought: [10_000n, 2_500n], owed: 0n },
    reason: "Time limit: held for 60 s. Take profit 1 at 50%: the price was 60.0% above entry.",
  });
});

test("a level at a market cap waits for the price of SOL, and is checked again as that moves", () => {
  const { tick, due } = holding(atCap("sl", 8_000));
  expect(due(50, { marketCapPerPrice: null })).toBeUndefined();
  expect(tick(100).intents).toEqual([{ type: "wake", inMs: 1_000 }]);
  expect(due(100, { marketCapPerPrice: 80 })).toBe("sl_cap");
});

// prettier-ignore
test.each([
  ["is not armed by a take-profit that failed", failed(), {}, undefined],
  ["stays armed when the take-profits are set anew", {}, target(1, 400, 50), "breakeven"],
  ["gives way to a stop that is named once it is armed", {}, stop(30), undefined],
])("a stop to entry %s", (_, outcome, levels, sale) => {
  const { sell, on, due } = holding({ ...ladder, ...breakeven });
  sell(150, outcome);
  on({ type: "levelsNamed", levels, at: BOUGHT_AT });
  expect(due(95)).toBe(sale);
});

test("a stop to entry that still waits outlasts a new stop", () => {
  const { sell, on, due } = holding({ ...stop(20), ...ladder, ...breakeven });
  on({ type: "levelsNamed", levels: atCap("sl", 5_000), at: BOUGHT_AT });
  expect(due(70)).toBeUndefined();
  sell(150);
  expect(due(95)).toBe("breakeven");
});

const received = { ...position, bought: 0n, unknown: TOKENS, boughtAt: null, openedAt: "2026-01-02" };

test.each([
  ["an old price", { isPriceCurrent: false }, undefined],
  ["an ended position", { position: null }, undefined],
  ["tokens that came from outside", { position: received }, undefined],
  ["a panic, even with no price", { haltedAt: "2026-01-03", pool: null }, "panic"],
  ["a panic, with tokens received before it", { haltedAt: "2026-01-03", position: received }, "panic"],
  ["a panic, with tokens received after it", { haltedAt: "2026-01-01", position: received }, undefined],
  ["a panic, with unpriced received tokens", { haltedAt: "2026-01-03", position: received, pool: null }, undefined],
])("past the stop, given %s", (_, facts, sale) => {
  expect(holding(stop(20)).due(50, facts)).toBe(sale);
});

test("a time limit asks to be woken when it ends", () => {
  const { tick, due } = holding(timeLimit(60));
  expect(tick(100, { heldMs: 15_000 }).intents).toEqual([{ type: "wake", inMs: 45_000 }]);
  expect(due(100, { heldMs: 60_000 })).toBe("time");
});

test.each([
  [creator, 11, "creator"],
  [creator, 10, undefined],
  [stop(20), 11, undefined],
])("with %o watched from slot 10, a creator's sale in slot %i makes due: %s", (levels, slot, sale) => {
  const { on, due } = holding(levels);
  on({ type: "creatorWatchChecked", hasBought: true, slot: 10 });
  expect(due(100)).toBeUndefined();
  on({ type: "creatorSold", slot });
  expect(due(100)).toBe(sale);
});

describe("retries", () => {
  test("nothing else is sold while a sale is in flight", () => {
    const { sell, due } = holding({ ...stop(20), ...ladder });
    sell(150, { status: "pending" });
    expect(due(50)).toBeUndefined();
  });

  test.each([
    ["a failed stop stays due when the price recovers", stop(20), 80, "sl"],
    ["a failed take-profit waits for its price again", ladder, 150, undefined],
  ])("%s", (_, levels, price, sale) => {
    const { sell, due } = holding(levels);
    sell(price, failed());
    expect(due(100)).toBe(sale);
  });

  test.each([
    ["order.expired", [0, 0, 0, 0, 0, 0, 0]],
    ["order.priceMoved", [0, 0, 0, 0, 0, 0, 5_000]],
    ["order.failed", [0, 1_000, 1_000, 2_000, 4_000, 8_000, 16_000]],
  ])("sales that fail with %s are sent after pauses of %j", (code, pauses) => {
    const { sell } = holding(stop(20));
    expect(pauses.map(() => sell(80, failed(code)).pauseAfterFailureMs)).toEqual(pauses);
  });

  test.each([
    ["a stop", {}],
    ["a panic", { haltedAt: BOUGHT_AT }],
  ])("%s does not wait out a take-profit's pause", (_, facts) => {
    const { sell, tick } = holding({ ...stop(20), ...ladder });
    sell(150, failed("order.failed"));
    expect(orderIn(tick(150)).pauseAfterFailureMs).toBe(1_000);
    expect(orderIn(tick(80, facts)).pauseAfterFailureMs).toBe(0);
  });

  test("a partial sale then sells only what it left out, until a buy calls that off", () => {
    const { sell, tick, on, due } = holding(stop(20, 50));
    sell(80, { unsold: 123n });
    expect(orderIn(tick(100)).order.size).toEqual({ ofBought: [], owed: 123n });
    on({ type: "buyFilled" });
    expect(due(100)).toBeUndefined();
  });
});

describe("a sale that cannot be sent", () => {
  test("is tried again, and warns once for each cause", () => {
    const { on } = holding(stop(20));
    const retry = { type: "wake", inMs: 1_000 };
    expect(["No node.", "No node.", "No SOL."].map((cause) => on(refused(cause)).intents)).toEqual([
      [retry, { type: "warn", message: "No node." }],
      [retry],
      [retry, { type: "warn", message: "No SOL." }],
    ]);
  });

  const none = { type: "overridden", override: { source: "none" }, config: configOf({}), at: BOUGHT_AT };
  test.each([
    ["the price recovers", () => {}, "sl"],
    ["the server restarts", ({ restart }) => restart(), "sl"],
    ["its strategy is deleted", ({ edit }) => edit({}), "sl"],
    ["that level is changed", ({ edit }) => edit(stop(40)), undefined],
    [
      "it is moved to a market cap",
      ({ on }) => on({ type: "levelsNamed", levels: atCap("sl", 5_000), at: "" }),
      undefined,
    ],
    ["the position's exits are set to none", ({ on }) => on(none), undefined],
    ["more is bought", ({ tick }) => tick(100, { position: { ...position, invested: 200n * TOKENS } }), undefined],
    ["the tokens are sold elsewhere", ({ tick }) => tick(100, { position: received }), undefined],
  ])("of a stop, after %s", (_, change, sale) => {
    const exits = holding(stop(20));
    expect(exits.due(80)).toBe("sl");
    exits.on(refused("No node."));
    change(exits);
    expect(exits.due(100)).toBe(sale);
    if (!sale) expect(exits.state().obstacle).toBeNull();
  });
});

describe("our own trades", () => {
  test.each([
    ["has not landed, so the stop waits only a second", TOKENS, "sl"],
    ["has landed, so the stop waits for its fill", TOKENS / 2n, undefined],
  ])("an order in flight %s", (_, walletTokens, sale) => {
    const { due } = holding(stop(20));
    const dues = [0, 999, 1_000].map((nowMs) => due(80, { ownTrade: { walletTokens }, nowMs }));
    expect(dues).toEqual([undefined, undefined, sale]);
  });

  test.each([
    [true, undefined],
    [false, "trailing"],
  ])("a sale lowers the trailing peak only if it filled (filled: %s)", (filled, sale) => {
    const { on, due } = holding(trailing(10));
    due(100);
    // The first half sells at 120, which leaves 80 for the rest.
    const pool = { quote: (_, tokens: bigint) => ({ amountOut: tokens * (tokens === TOKENS ? 100n : 120n) }) };
    on({ type: "saleSent", tradeId: "t", sold: TOKENS / 2n, held: TOKENS, pool });
    on({ type: "saleSettled", tradeId: "t", filled });
    expect(due(80)).toBe(sale);
  });
});

test.each([
  ["the same trigger", target(1, 50, 30), undefined],
  ["the same trigger under another number", target(2, 50, 25), undefined],
  ["a nearer trigger", target(1, 40, 25), undefined],
  ["a trigger further out", target(1, 60, 25), "tp1"],
])("a fired take-profit whose strategy is edited to %s", (_, edited, sale) => {
  const { sell, edit, due } = holding(target(1, 50, 25));
  sell(150);
  edit(edited);
  expect(due(200)).toBe(sale);
});

test("a tick that changes nothing returns the same state, so nothing is stored", () => {
  const { tick } = holding({ ...stop(20), ...trailing(30), ...ladder });
  const { state } = tick(120);
  expect(tick(110).state).toBe(state);
});

test("a stored document with every field is read back whole", () => {
  const stored = {
    override: { source: "levels", levels: stop(-20) },
    overriddenAt: BOUGHT_AT,
    rearmed: ["0:tp1"],
    calledOffBefore: 1,
    countFrom: 2,
    unsent: { levels: [{ id: "sl", trigger: 20, sellPercent: 100, reason: "Fell." }], forTry: 2, invested: "1000" },
    settledAtEdit: 1,
    saleImpacts: { t1: 970_000 },
    boughtAt: null,
    peak: "28000000000000000000000000",
    creatorWatchedFrom: 300,
    creatorSold: true,
    launchedBy: ["So11111111111111111111111111111111111111112"],
  };
  expect(savedExitsSchema.parse(stored)).toEqual(stored);
});
