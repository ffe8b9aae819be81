import { describe, expect, test, vi } from "vitest";
import { sleep } from "../../protocol/base/clock";
import { guarded, stop } from "../automation/guarded";
import { newKey, startFundsRig } from "../support/funds-rig";
import type { Interceptor } from "../support/in-process-node";
import { outsider } from "../support/outsider";
import { type Rig, SOL, startRig } from "../support/rig";

function refusesHistory(rig: Rig): Interceptor {
  rig.node.practice.set({ history: false });
  return (_method, _params, answer) => answer();
}

/** It answers every search of history with nothing. */
const hidesHistory =
  (rig: Rig): Interceptor =>
  (method, params, answer) => {
    if (method === "getTransaction") return null;
    if (method === "getSignaturesForAddress") return [];
    if (method !== "getSignatureStatuses") return answer();
    const reply = answer() as { value: ({ slot: number } | null)[] };
    return {
      ...reply,
      value: reply.value.map((status) => (status && status.slot > rig.world.chain.slot - 300 ? status : null)),
    };
  };

const garbles = (change: (transaction: { meta: object }) => unknown) => (): Interceptor => (method, _, answer) =>
  method === "getTransaction" ? change(answer() as { meta: object }) : answer();

const losingSends =
  (rest: Interceptor): Interceptor =>
  (method, params, answer) =>
    method === "sendTransaction" ? "lost" : rest(method, params, answer);

const HISTORIES: [string, (rig: Rig) => Interceptor][] = [
  ["refuses history", refusesHistory],
  ["finds nothing in history", hidesHistory],
];

const buyWithStop = (rig: Rig, tokenAddress: string) =>
  rig.place({
    side: "buy",
    tokenAddress,
    amountLamports: String(SOL),
    exits: stop(20),
    tradingPreferences: { slippagePercentage: 20 },
  });

test.each([
  ...HISTORIES,
  ["gives half a transaction", garbles(({ meta }) => ({ meta }))],
  [
    "leaves out token balances",
    garbles((whole) => ({ ...whole, meta: { ...whole.meta, postTokenBalances: null, preTokenBalances: null } })),
  ],
])("on a node that %s, a buy is guarded, its stop sells, and both are booked to the lamport", async (_, node) => {
  const rig = await startRig();
  const mint = rig.launch();
  rig.node.intercept = node(rig);
  const start = rig.lamportsOnChain();
  const { tradeId } = await buyWithStop(rig, mint);
  await rig.clock.advance(6_500);
  expect(await rig.order(tradeId)).toMatchObject({
    status: "filled",
    error: expect.stringContaining("worked out from the wallet's balances"),
    fill: { tokensRaw: String(rig.tokensOnChain(mint)), swapLamports: String(SOL), networkFeeLamports: "105000" },
  });
  rig.world.drills.move({ mint, percent: -40 });
  await rig.clock.advance(45_000);
  expect([rig.tokensOnChain(mint), rig.positions(), rig.engine.outbox.pending()]).toEqual([0n, [], []]);
  expect(rig.engine.positionStore.get(rig.wallet.id, mint).realised).toBe(rig.lamportsOnChain() - start);
});

test("with no history, orders side by side share the tokens, and a sale books only what it is sure of", async () => {
  const rig = await startRig();
  const [mint, other] = [rig.launch(), rig.launch()];
  refusesHistory(rig);
  await Promise.all([buyWithStop(rig, mint), buyWithStop(rig, mint)]);
  await rig.clock.advance(5_000);
  expect(rig.engine.positionStore.get(rig.wallet.id, mint).position).toMatchObject({
    bought: rig.tokensOnChain(mint),
    unknown: 0n,
    entryCost: 2n * SOL,
  });

  const [{ tradeId }] = await Promise.all([
    rig.place({ side: "sell", tokenAddress: mint, amount: 50 }),
    buyWithStop(rig, other),
  ]);
  await rig.clock.advance(5_000);
  const sale = await rig.order(tradeId);
  expect(sale).toMatchObject({
    error: expect.stringContaining("It may have paid more"),
    fill: { swapLamports: sale.minOut },
  });
  expect((await rig.engine.inbox.list(rig.userId)).map(({ body }) => body).join()).toContain("It may have paid more");
});

test("a transaction that is only slow to appear is waited for, and read exactly", async () => {
  const rig = await startRig();
  const readyAt = rig.clock.now() + 3_000;
  rig.node.intercept = (method, _, answer) =>
    method === "getTransaction" && rig.clock.now() < readyAt ? null : answer();
  const { tradeId } = await buyWithStop(rig, rig.launch());
  await rig.clock.advance(4_000);
  expect(await rig.order(tradeId)).toMatchObject({ status: "filled", error: null });
});

describe.each(HISTORIES)("on a node that %s", (_, node) => {
  test("a lost exit is proved dead by the status cache, and the stop sells", async () => {
    const { rig, move, held, exits } = await guarded(stop(20));
    rig.node.intercept = losingSends(node(rig));
    await move(-40, 20_000);
    rig.node.intercept = node(rig);
    await rig.clock.advance(10_000);
    expect((await exits()).map(({ status }) => status)).toEqual(["expired", "filled"]);
    expect(held()).toBe(0n);
  });

  test("an exit lost before a long outage is judged by the balance, and the stop sells", async () => {
    const { rig, move, held } = await guarded(stop(20));
    rig.node.intercept = losingSends(node(rig));
    await move(-40);
    await rig.restart(() => rig.clock.advance(90_000));
    rig.node.intercept = node(rig);
    await rig.clock.advance(5_000);
    expect(held()).toBe(0n);
  });

  test("a buy that landed as a long outage began keeps its stop", async () => {
    const rig = await startRig();
    const mint = rig.launch();
    rig.node.intercept = node(rig);
    const { tradeId } = await buyWithStop(rig, mint);
    await rig.restart(() => rig.clock.advance(90_000));
    await rig.clock.advance(3_000);
    expect((await rig.order(tradeId)).status).toBe("filled");
    rig.world.drills.move({ mint, percent: -40 });
    await rig.clock.advance(1_000);
    expect(rig.tokensOnChain(mint)).toBe(0n);
  });
});

test("a withdrawal that a node has forgotten is not called expired, is seldom asked after, and settles with history", async () => {
  const { rig, signIn, restart } = await startFundsRig();
  const { addWallet, call, get } = await signIn("practice");
  const { id } = await addWallet("Savings", SOL);
  await call("POST", `/wallets/${id}/withdrawals`, { withdrawalId: "w", to: newKey().address, amountLamports: "max" });
  refusesHistory(rig);
  await restart(() => rig.clock.advance(90_000));
  rig.node.calls = [];
  await rig.clock.advance(50_000);
  expect([await get("/withdrawals"), rig.node.callsOf("getEpochInfo")]).toMatchObject([[{ status: "pending" }], []]);
  rig.node.practice.set({ history: true });
  await restart();
  expect(await get("/withdrawals")).toMatchObject([{ status: "filled" }]);
});

test("with history, a sale from another app during an outage is not taken for a lost one of ours", async () => {
  const { rig, mint, held, loseSends } = await guarded(stop(90));
  loseSends();
  const { tradeId } = await rig.place({ side: "sell", tokenAddress: mint, amount: 30 });
  await rig.restart(async () => {
    outsider(rig).sellFromAnotherApp(mint, held() / 2n);
    await rig.clock.advance(90_000);
  });
  await rig.clock.advance(3_000);
  expect((await rig.order(tradeId)).status).toBe("expired");
});

test.each([
  ["short", () => []],
  ["without the error", (statuses: object[]) => statuses.map((status) => ({ ...status, err: undefined }))],
])("a list of statuses that is %s decides nothing", async (_, change) => {
  const rig = await startRig();
  rig.node.intercept = (method, _params, answer) => {
    const reply = answer() as { value: object[] };
    return method === "getSignatureStatuses" ? { ...reply, value: change(reply.value) } : reply;
  };
  const { tradeId } = await buyWithStop(rig, rig.launch());
  await rig.clock.advance(45_000);
  expect((await rig.order(tradeId)).status).toBe("pending");
});

test("an order that lands while an older list of statuses is on its way is looked up again at once", async () => {
  const rig = await startRig();
  const { tradeId } = await rig.place({ side: "buy", tokenAddress: rig.launch() });
  const { chain } = rig.world;
  const produceBlock = vi.spyOn(chain, "produceBlock").mockReturnValue();
  let asked = 0;
  rig.node.intercept = async (method, _, answer) => {
    const reply = answer();
    if (method !== "getSignatureStatuses" || asked++ > 0) return reply;
    produceBlock.mockRestore();
    chain.produceBlock();
    await sleep(rig.clock, 80);
    return reply;
  };
  while (asked === 0) await rig.clock.advance(50);
  await rig.clock.advance(100);
  expect((await rig.order(tradeId)).status).toBe("filled");
});

test("of many stops on one coin, those that fail are sent again within a second, however slow transactions are", async () => {
  const rig = await startRig();
  const { engine, clock, world } = rig;
  const mint = rig.launch();
  await engine.settings.change(rig.userId, { exitPreferences: { slippagePercentage: 5 } });
  const wallets = [];
  for (let count = 0; count < 12; count++) {
    const wallet = await engine.wallets.add(rig.userId, `W${count}`, engine.vault.generate());
    world.chain.fund(wallet.address, SOL);
    await clock.advance(200);
    wallets.push(wallet);
    await rig.buy(mint, SOL / 2n, { walletId: wallet.id, exits: stop(20) });
  }
  let [fetching, mostFetching] = [0, 0];
  rig.node.intercept = async (method, _, answer) => {
    if (method === "getTransaction") mostFetching = Math.max(mostFetching, ++fetching);
    await sleep(clock, method === "getTransaction" ? 3_000 : 80);
    if (method === "getTransaction") fetching--;
    return answer();
  };
  const landedAt = new Map<string, number>();
  world.chain.produced.listen(({ external }) =>
    external.forEach(({ transaction }) => landedAt.set(transaction.signatures[0], clock.now())),
  );
  world.drills.move({ mint, percent: -40 });
  await clock.advance(10_000);

  const orders = await engine.orders.swapsOf(rig.userId, 1_000);
  const waits = orders
    .filter(({ status }) => status === "failed")
    .map(({ trade_id, signature }) => {
      const retry = orders.find(
        (order) => order.trade_id === trade_id.replace(/\d+$/, (number) => String(Number(number) + 1)),
      );
      return Date.parse(retry!.created_at) - landedAt.get(signature!)!;
    });
  expect(waits.length).toBeGreaterThan(3);
  expect(Math.max(...waits)).toBeLessThan(1_000);
  expect(mostFetching).toBeGreaterThan(1);
  expect(wallets.map(({ address }) => rig.tokensOnChain(mint, address))).toEqual(wallets.map(() => 0n));
});

test("rent that comes back during a restart is booked, though the node cannot give the transaction", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  const start = rig.lamportsOnChain();
  await rig.buy(mint);
  await rig.sell(mint, 100);
  rig.node.intercept = hidesHistory(rig);
  while (!rig.engine.outbox.pending().some(({ action }) => action === "close")) await rig.clock.advance(100);
  await rig.restart();
  await rig.clock.advance(60_000);
  expect(rig.world.chain.get(rig.holdingOf(mint))).toBeUndefined();
  expect(rig.engine.positionStore.get(rig.wallet.id, mint).solChange).toBe(rig.lamportsOnChain() - start);
});
