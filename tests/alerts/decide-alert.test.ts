import { expect, test } from "vitest";
import { decideAlert } from "../../server/automation/alerts/decide-alert";
import { NO_ORDERS } from "../../server/automation/decision";

/**
 * A step is a market cap in thousands, null for a stale price, other facts, or an event. Returns the steps at which the
 * user was told, what they were told, and the last status.
 */
function play(condition: object, steps: unknown[], usual = {}) {
  let state = { ...NO_ORDERS, terms: { condition, fromSlot: 10 }, progress: { status: "waiting" }, deadlineMs: 100 };
  const toldAt = [];
  const messages = [];
  for (const [at, step] of steps.entries()) {
    const { cap = 40, type, ...more } = step !== null && typeof step === "object" ? step : { cap: step };
    const prices = { price: cap, marketCapUsd: cap && cap * 1_000 };
    const facts = { ...prices, graduated: false, isOff: false, crashPercent: 50, nowMs: 0, now: 0, ...usual, ...more };
    const decision = decideAlert(Object.freeze(state), type ? step : { type: "tick", facts });
    state = decision.state;
    for (const { message } of decision.intents.filter((intent) => intent.type === "warn")) {
      toldAt.push(at);
      messages.push(message);
    }
  }
  return { toldAt, messages, status: state.progress.status };
}

const above = { on: "marketCap", marketCapUsd: 50_000, direction: "above" };
const below = { on: "marketCap", marketCapUsd: 30_000, direction: "below" };
const developer = { on: "developerSold" };
const sale = (slot: number) => ({ type: "creatorSold", slot });

test.each([
  ["a rise, reached exactly", above, [40, 49.999, 50], [2], "fired"],
  ["a rise, once however often it is passed", above, [60, 40, 70], [0], "fired"],
  ["a fall, through a gap", below, [40, 31, 5], [2], "fired"],
  ["no fall on a stale price", below, [40, null, 40], [], "waiting"],
  ["no fall while SOL's price is unknown", below, [{ cap: 5, marketCapUsd: null }], [], "waiting"],
  ["nothing once expired", above, [{ cap: 60, nowMs: 100 }, 60], [], "expired"],
  ["expiry while blind", above, [{ cap: null, nowMs: 100 }], [], "expired"],
  ["nothing once cancelled", above, [{ type: "cancelled" }, 60], [], "cancelled"],
  ["a late cancel changes nothing", above, [60, { type: "cancelled" }], [0], "fired"],
  ["a migration, once the pool has a price", { on: "migration" }, [80, null, { graduated: true }], [2], "fired"],
  ["the developer's sale, even with no price", developer, [40, sale(11), null, sale(12), 40], [2], "fired"],
  ["no sale from before it was set", developer, [sale(10), 40], [], "waiting"],
  ["no sale while it is off", developer, [sale(11), { isOff: true }], [], "waiting"],
])("%s", (_, condition, steps, toldAt, status) => {
  expect(play(condition, steps)).toMatchObject({ toldAt, status });
});

const slowFall = Array.from({ length: 172 }, (_, step) => 100 * 0.99 ** step);

test.each([
  ["a rug", [100, 10], [1]],
  ["a slow fall of 82%, told once at the half", slowFall, [69]],
  ["a fall from a peak, while still in profit", [10, 100, 51, 50], [3]],
  ["swings of less than half", [100, 55, 120, 61, 90], []],
  ["no nagging around the threshold, or at the bottom", [100, 49, 55, 48, 74, 20, 45, 5], [1]],
  ["a second crash after winning half of the fall back", [100, 40, 75, 38, 37], [1, 4]],
  ["a second crash after the user buys the dip", [100, 20, { type: "bought" }, 20, 11, 10], [1, 5]],
  ["buying more keeps the peak", [100, 60, { type: "bought" }, 60, 50], [4]],
  ["a stale price is no fall", [100, null, 100], []],
  ["a fall that happened while blind", [100, null, 30], [2]],
  ["no old crash when it is turned on again", [100, { cap: 30, isOff: true }, 30], []],
  ["the user's own size", [100, { cap: 80, crashPercent: 20 }], [1]],
])("a crash: %s", (_, steps, toldAt) => {
  expect(play({ on: "crash" }, steps)).toMatchObject({ toldAt, status: "waiting" });
});

test("alerts are told in market cap, and an unknown one is not drawn as 0", () => {
  const told = (condition: object, steps: unknown[], usual = {}) => play(condition, steps, usual).messages[0];
  expect([
    told({ ...below, movePercent: -25 }, [28.5]),
    told({ on: "crash" }, [100, 18]),
    told({ on: "crash" }, [100, 18], { marketCapUsd: null }),
    told(developer, [sale(11), null]),
  ]).toEqual([
    "Its market cap is $28,500. You asked to hear of a fall of 25%.",
    "It is 82% below its peak. Its market cap went from $100,000 to $18,000.",
    "It is 82% below its peak.",
    "Its market cap is not known.",
  ]);
});
