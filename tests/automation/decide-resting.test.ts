import { expect, test } from "vitest";
import { orderIn } from "../../server/automation/decision";
import { decideResting, newRestingState } from "../../server/automation/resting/decide-resting";

const BUY = { side: "buy", amountLamports: "5000" };
const SELL = { side: "sell", amount: 25 };

/** It waits for a market cap of $50,000, and expires at 1,000 ms. */
function resting(trade: object, row = {}, progress = {}) {
  const request = { id: "r", tokenAddress: "So11111111111111111111111111111111111111112", marketCapUsd: 50_000 };
  const waiting = { status: "waiting", note: null, direction: "above", position_id: "p" };
  const state = newRestingState({ ...waiting, request: JSON.stringify({ ...request, ...trade }), ...row }, 1_000);
  return { ...state, ...progress };
}

const facts = { marketCapUsd: 60_000, halted: false, walletExists: true, positionId: "p", nowMs: 0 };
const tick = (state, more = {}) => decideResting(state, { type: "tick", facts: { ...facts, ...more } });
const after = (...statuses: string[]) => ({
  attempts: statuses.map((status) => ({ status, unsold: 0n, error: "It reverted." })),
});
const failures = (count: number) => after(...Array(count).fill("failed"));

test.each([
  ["above", [49_999, 50_000, 90_000, null], [false, true, true, false]],
  ["below", [50_001, 50_000, 10_000, null], [false, true, true, false]],
])("an order that waits for a market cap %s its own, at %j", (direction, caps, sent) => {
  const state = resting(BUY, { direction });
  expect(caps.map((marketCapUsd) => orderIn(tick(state, { marketCapUsd })) !== undefined)).toEqual(sent);
});

test.each([
  ["a buy", resting(BUY), { amount: 5_000n, reason: "Resting buy: the market cap rose to $50,000." }],
  ["a sale", resting(SELL), { size: { share: 2_500n } }],
  ["a partial sale", resting(SELL, {}, { attempts: [{ status: "filled", unsold: 7n }] }), { size: { owed: 7n } }],
  ["a sale that has failed four times", resting(SELL, {}, failures(4)), { side: "sell" }],
])("what %s sends", (_, state, order) => {
  expect(orderIn(tick(state)).order).toMatchObject(order);
});

// prettier-ignore
test.each([
  ["it fills", {}, after("failed", "filled"), {}, "filled", null],
  ["it fills after being cancelled", { status: "cancelled" }, after("filled"), {}, "filled", null],
  ["the user panics", {}, after("pending"), { halted: true }, "cancelled", "Cancelled by the panic command."],
  ["its wallet is deleted", {}, {}, { walletExists: false }, "cancelled", "Its wallet was deleted."],
  ["another position has opened", {}, {}, { positionId: "next" }, "cancelled", "Its position ended."],
  ["its time runs out", {}, {}, { nowMs: 1_000 }, "expired", null],
  ["its time runs out behind an obstacle", {}, { obstacle: "No node." }, { nowMs: 1_000 }, "expired", "No node."],
  ["it fails five times", {}, failures(5), {}, "failed", "It failed 5 times. It reverted."],
])("an order ends, and sends nothing, when %s", (_, row, progress, changed, status, note) => {
  const { state, intents } = tick(resting(SELL, row, progress), changed);
  expect(state.row).toMatchObject({ status, note });
  const warns = status === "failed" || status === "expired";
  expect(intents.map(({ type }) => type)).toEqual(warns ? ["end", "warn"] : ["end"]);
  expect(tick(state, changed).intents).toEqual([]);
});

test("an order in flight is neither sent again nor expired", () => {
  const state = resting(BUY, {}, after("pending"));
  expect(tick(state, { nowMs: 2_000 })).toEqual({ state, intents: [] });
});

test("an order that is cancelled before it is signed is not confirmed", () => {
  const sending = resting(BUY, {}, { sending: true });
  const cancelled = decideResting(sending, { type: "cancelled" }).state;
  const confirmed = [sending, cancelled].map((state) => orderIn(decideResting(state, { type: "confirm", facts }))?.key);
  expect(confirmed).toEqual(["buy", undefined]);
});

test.each([
  ["chain.unavailable", true, "waiting", "Its market cap was reached, but it could not be sent. Why."],
  ["chain.unavailable", false, "waiting", null],
  ["limit.exceeded", false, "failed", null],
])("after a refusal of %s (still due: %s), an order is %s", (code, stillDue, status, obstacle) => {
  const { state } = decideResting(resting(BUY), { type: "refused", refusal: { code, message: "Why." }, stillDue });
  expect(state).toMatchObject({ row: { status }, obstacle });
});
