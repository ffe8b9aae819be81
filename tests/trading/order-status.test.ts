import { expect, test, vi } from "vitest";
import { BLANK_ORDER } from "../../server/execution/order-draft";
import { OrderStore } from "../../server/execution/order-store";
import { startRig } from "../support/rig";

test("the store refuses every change of status that the table does not list", async () => {
  const rig = await startRig();
  const store = new OrderStore(rig.engine.db);
  const blank = { ...BLANK_ORDER, user_id: rig.userId, wallet_id: rig.wallet.id, trade_id: "one" };
  const settle = (from: string, to: string) =>
    store.settle({ ...blank, status: from } as never, { status: to, error: null, code: null, settled_at: "" } as never);

  for (const status of ["filled", "failed", "expired"] as const)
    await expect(store.insert({ ...blank, status })).rejects.toThrow(`from received to ${status}`);
  expect(await store.insert({ ...blank, status: "pending" })).toBe(true);
  await expect(settle("pending", "refused")).rejects.toThrow("from pending to refused");
  await settle("pending", "expired");
  await expect(settle("pending", "filled")).rejects.toThrow("already settled");
  await expect(settle("expired", "filled")).rejects.toThrow("from expired to filled");
  expect(await store.find(rig.userId, "one")).toMatchObject({ status: "expired" });
});

test("orders that come together share a commit, and one that cannot be stored fails alone", async () => {
  const rig = await startRig();
  const store = new OrderStore(rig.engine.db);
  const transactions = vi.spyOn(rig.engine.db, "transaction");
  const insert = (trade_id: string, user_id = rig.userId) => store.insert({ ...BLANK_ORDER, user_id, trade_id });

  expect(await Promise.all(["a", "b", "c", "b", "d"].map((id) => insert(id)))).toEqual([true, true, true, false, true]);
  expect(transactions).toHaveBeenCalledTimes(1);

  const outcomes = await Promise.allSettled([insert("e"), insert("f"), insert("g", "nobody"), insert("h")]);
  expect(outcomes).toMatchObject([{ value: true }, { value: true }, { status: "rejected" }, { value: true }]);
  expect(
    (await store.swapsOf(rig.userId, 100))
      .map(({ trade_id }) => trade_id)
      .sort()
      .join(""),
  ).toBe("abcdefh");
});
