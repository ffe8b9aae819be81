import { describe, expect, test } from "vitest";
import { classifyNodeError } from "../../server/chain/nodes/node-error";
import { guarded, stop } from "../automation/guarded";
import { type Rig, startRig } from "../support/rig";

const faultsOf = (rig: Rig) => rig.engine.nodeFaults.current().map(({ what }) => what);
const messagesOf = async (rig: Rig) => (await rig.engine.inbox.list(rig.userId)).map(({ title }) => title).reverse();
const downIn = (rig: Rig) => rig.engine.health.services().flatMap(({ name, state }) => (state === "down" ? name : []));
const priceOf = (rig: Rig, mint: string) => rig.engine.prices.peek(mint)!;

type Reply = { context: { slot: number }; value: unknown[] };
function alterAccounts(rig: Rig, alter: (reply: Reply) => unknown) {
  rig.node.intercept = (method, _, answer) => (method === "getMultipleAccounts" ? alter(answer() as Reply) : answer());
}

describe("a late socket", () => {
  test("is named and replaced, stops fire from polled prices, and all clears when it is on time", async () => {
    const { rig, move, held } = await guarded(stop(20));
    // A connection that stays up, so that its messages flow 30 s late.
    let replaced = 0;
    rig.node.restart = () => void replaced++;
    rig.node.practice.set({ socketLagMs: 30_000 });
    await rig.clock.advance(30_500);
    replaced = 0;
    await rig.clock.advance(15_000);
    expect(downIn(rig)).toEqual(["The Solana node's socket is late"]);
    expect(await messagesOf(rig)).toContain("The Solana node's socket is late");
    expect(rig.engine.status().priceAgeMs).toBeGreaterThan(29_000);
    // Each of the two sockets, after 3 s and 6 s more.
    expect(replaced).toBe(4);

    await move(-40, 1_500);
    expect(held()).toBe(0n);

    rig.node.practice.set({ socketLagMs: 0 });
    await rig.clock.advance(40_000);
    expect(downIn(rig)).toEqual([]);
    expect(await messagesOf(rig)).toContain("Cleared: the Solana node's socket is late");
  });

  test("is noticed between the idle reads, when it falls behind little by little", async () => {
    const { rig, move, held } = await guarded(stop(20));
    await rig.clock.advance(130_000);
    rig.node.restart = () => {};
    while (rig.engine.heartbeat.slot! > rig.world.chain.slot - 15) {
      const { socketLagMs = 0 } = rig.node.practice.set({});
      rig.node.practice.set({ socketLagMs: socketLagMs + 500 });
      await rig.clock.advance(200);
    }
    expect(faultsOf(rig)).toEqual(["The Solana node's socket is late"]);
    await move(-40, 1_500);
    expect(held()).toBe(0n);
  });

  test("gives no live price when accounts cannot be read either", async () => {
    const { rig, mint } = await guarded(stop(20));
    rig.node.restart = () => {};
    rig.node.practice.set({ socketLagMs: 30_000 });
    await rig.clock.advance(35_000);
    rig.node.practice.set({ refuses: ["getMultipleAccounts"] });
    await rig.clock.advance(5_000);
    expect(priceOf(rig, mint).status).toBe("stale");
  });
});

describe("with a quiet socket", () => {
  const bare413 = (_: string, [addresses]: unknown[], answer: () => unknown) =>
    Array.isArray(addresses) && addresses.length > 5
      ? Promise.reject(classifyNodeError("getMultipleAccounts", { status: 413 }))
      : answer();

  test.each([
    ["says so", (rig: Rig) => rig.node.practice.set({ provider: "quicknode-trial" })],
    ["only answers 413", (rig: Rig) => (rig.node.intercept = bare413)],
  ])("a stop fires on a node that reads five accounts in a call and %s", async (_, limit) => {
    const { rig, move, held } = await guarded(stop(20));
    for (const symbol of ["A", "B", "C", "D"]) await rig.buy(rig.launch({ symbol }));
    limit(rig);
    rig.node.drops = () => true;
    await rig.clock.advance(5_000);
    rig.node.calls = [];
    await rig.clock.advance(10_000);
    expect(rig.engine.rpc.mostAccountsPerCall).toBe(5);
    expect(rig.node.calls.length).toBeLessThan(70);
    await move(-40, 2_500);
    expect(held()).toBe(0n);
  });

  test.each([
    ["short", ({ context, value }: Reply) => ({ context, value: value.slice(0, -1) })],
    ["empty", ({ context }: Reply) => ({ context, value: [] })],
    ["of the wrong shape", ({ context, value }: Reply) => ({ context, value: value.map(() => "?") })],
    ["null", () => null],
  ])("replies that are %s close no account, are reported, and the stop fires once they mend", async (_, alter) => {
    const { rig, mint, move, held, bought } = await guarded(stop(20));
    rig.node.drops = () => true;
    alterAccounts(rig, alter);
    await move(-40, 12_000);
    expect(priceOf(rig, mint).status).toBe("stale");
    expect(rig.positions()).toMatchObject([{ balanceRaw: String(bought) }]);
    expect(faultsOf(rig)).toEqual(["The Solana node keeps failing getMultipleAccounts"]);
    alterAccounts(rig, (reply) => reply);
    await rig.clock.advance(3_000);
    expect([held(), faultsOf(rig)]).toEqual([0n, []]);
  });

  test("a read that never ends does not stop the polling", async () => {
    const { rig, move, held } = await guarded(stop(20));
    let reads = 0;
    alterAccounts(rig, (reply) => (reads++ === 0 ? new Promise(() => {}) : reply));
    rig.node.drops = () => true;
    await move(-40, 6_000);
    expect(held()).toBe(0n);
  });

  test("a node that has stalled gives no live price, however promptly it answers", async () => {
    const { rig, mint } = await guarded(stop(20));
    const { slot } = rig.world.chain;
    rig.node.drops = () => true;
    rig.node.intercept = (_method, _params, answer) => ({ ...(answer() as object), context: { slot } });
    await rig.clock.advance(12_000);
    expect(priceOf(rig, mint).status).toBe("stale");
  });

  test("a stop fires after the clock is set back an hour", async () => {
    const { rig, move, held } = await guarded(stop(20));
    rig.clock.setBack(3_600_000);
    rig.node.drops = () => true;
    await move(-40, 4_000);
    expect(held()).toBe(0n);
    await rig.clock.advance(30_000);
    expect(await messagesOf(rig)).toContain("The Solana node is down");
  });
});

test.each([
  ["has no account", (result: unknown) => ({ ...(result as object), value: null })],
  ["is nonsense", () => 7],
])("a stop fires from a read when a notification %s", async (_, garble) => {
  const { rig, move, held } = await guarded(stop(20));
  // The coin's trades would give the move away.
  rig.node.drops = ({ method }) => method === "logsSubscribe";
  rig.node.garble = (result, { method }) => (method === "accountSubscribe" ? garble(result) : result);
  await move(-40, 1_000);
  expect(held()).toBe(0n);
});

test("once the safety read shows that a subscription has gone silent, its accounts are polled", async () => {
  const { rig, move, held } = await guarded(stop(20));
  rig.node.drops = ({ method }) => method !== "slotSubscribe";
  await move(-1, 16_000);
  await move(-40, 1_500);
  expect(held()).toBe(0n);
});

test("one notification from a slot that never was does not shut out the later ones", async () => {
  const { rig, move, held } = await guarded(stop(20));
  rig.node.garble = (result, { method }) =>
    method === "accountSubscribe" ? { ...(result as object), context: { slot: 9e9 } } : result;
  await move(-1);
  rig.node.garble = (result) => result;
  await move(-40, 16_000);
  expect(held()).toBe(0n);
});

test("replies that are far behind the socket are reported", async () => {
  const rig = await startRig();
  rig.node.intercept = (_method, _params, answer) => {
    const reply = answer() as Partial<Reply>;
    return reply.context ? { ...reply, context: { slot: reply.context.slot - 150 } } : reply;
  };
  await rig.clock.advance(40_000);
  expect(faultsOf(rig)).toEqual(["The Solana node's replies are behind the chain"]);
});

describe("what the node refuses is named in health and Messages, asked for seldom, and clears by itself:", () => {
  test("a subscription", async () => {
    const rig = await startRig();
    rig.node.practice.set({ refuses: ["logsSubscribe"] });
    await rig.restart();
    await rig.clock.advance(15_000);
    const what = "The Solana node refuses logsSubscribe";
    expect([downIn(rig), await messagesOf(rig)]).toEqual([[what], [what]]);
    rig.node.practice.set({ refuses: [] });
    await rig.clock.advance(30_000);
    expect([downIn(rig), await messagesOf(rig)]).toEqual([
      [],
      [what, "Cleared: the Solana node refuses logsSubscribe"],
    ]);
  });

  test("history, while recent statuses are still read", async () => {
    const rig = await startRig();
    rig.node.practice.set({ history: false });
    await rig.buy(rig.launch());
    await rig.clock.advance(60_000);
    const what = "The Solana node keeps no transaction history";
    expect(downIn(rig)).toEqual([what]);
    expect(await messagesOf(rig)).toContain(what);
    expect(rig.node.callsOf("getTransaction").length).toBeLessThan(20);
    const search = [["1".repeat(64)], { searchTransactionHistory: true }];
    await expect(rig.engine.transport("getSignatureStatuses", search)).rejects.toThrow("keeps no transaction history");
    expect(await rig.engine.transport("getSignatureStatuses", search.slice(0, 1))).toMatchObject({ value: [null] });
    rig.node.practice.set({ history: true });
    await rig.clock.advance(125_000);
    expect(downIn(rig)).toEqual([]);
  });

  test("a method that the plan lacks", async () => {
    const rig = await startRig();
    rig.node.practice.set({ provider: "chainstack-free" });
    const search = () => rig.engine.transport("getProgramAccounts", [rig.wallet.address]);
    for (let seconds = 0; seconds < 60; seconds++) {
      await expect(search()).rejects.toThrow("The Solana node refuses getProgramAccounts.");
      await rig.clock.advance(1_000);
    }
    expect(rig.node.callsOf("getProgramAccounts").length).toBeLessThan(10);
    expect(downIn(rig)).toContain("The Solana node refuses getProgramAccounts");
    rig.node.practice.set({ provider: null });
    await rig.clock.advance(125_000);
    expect(downIn(rig)).toEqual([]);
  });

  test.each(["helius-free", "chainstack-free"] as const)("used-up credits at %s", async (provider) => {
    const { rig, move, held } = await guarded(stop(20));
    rig.node.practice.set({ provider, creditsUsedUp: true });
    rig.node.calls = [];
    await move(-40, 60_000);
    expect(faultsOf(rig)).toEqual(["The Solana node's credits are used up"]);
    expect(await messagesOf(rig)).toContain("The Solana node's credits are used up");
    expect(rig.node.calls.length).toBeLessThan(60);
    rig.node.practice.set({ provider: null, creditsUsedUp: false });
    await rig.clock.advance(8_000);
    expect(held()).toBe(0n);
    await rig.clock.advance(60_000);
    expect(downIn(rig)).toEqual([]);
  });
});

test("a quota on one method is not taken for the whole node's", async () => {
  const rig = await startRig();
  const quota = classifyNodeError("getProgramAccounts", {
    status: 429,
    error: { message: "Daily limit for this method" },
  });
  rig.node.intercept = (method, _, answer) => (method === "getProgramAccounts" ? Promise.reject(quota) : answer());
  await expect(rig.engine.transport("getProgramAccounts", [])).rejects.toBe(quota);
  expect((await rig.buy(rig.launch())).status).toBe("filled");
  await rig.clock.advance(30_000);
  expect(faultsOf(rig)).toEqual(["The Solana node refuses getProgramAccounts"]);
});

test("a method that a spare node serves is no fault", async () => {
  const rig = await startRig({}, { spareNodes: 1 });
  rig.node.practice.set({ history: false });
  expect((await rig.buy(rig.launch())).status).toBe("filled");
  expect(faultsOf(rig)).toEqual([]);
});

test("a stop fires from polled prices when accountSubscribe is refused", async () => {
  const { rig, move, held } = await guarded(stop(20));
  rig.node.practice.set({ refuses: ["accountSubscribe"] });
  rig.node.restart();
  await rig.clock.advance(3_000);
  await move(-40, 1_500);
  expect([held(), faultsOf(rig)]).toEqual([0n, ["The Solana node refuses accountSubscribe"]]);
});
