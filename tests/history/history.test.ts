import { expect, test } from "vitest";
import { sum } from "../../protocol/solana/money";
import { dailyQuerySchema, historyQuerySchema, orderMatcher } from "../../protocol/trading/history";
import { orderHistory } from "../../server/orders/order-history";
import { dailyPnl } from "../../server/positions/daily-pnl";
import { walletChangeOf } from "../../src/panes/orders/costs";
import { ordersCsv } from "../../src/panes/orders/csv";
import { plottedDays, withTotals } from "../../src/panes/orders/days";
import { timelineOf } from "../../src/panes/orders/timeline";
import { type Rig, SOL, startRig } from "../support/rig";
import { startStack } from "../support/stack";

const history = (rig: Rig, query = {}, userId = rig.userId) =>
  orderHistory(rig.engine, userId, historyQuerySchema.parse(query));
const daily = (rig: Rig, query = {}) => dailyPnl(rig.db, rig.userId, dailyQuerySchema.parse(query));

/** A buy whose price runs away between its signing and its landing. */
async function failedBuy(rig: Rig, mint: string) {
  const { intercept } = rig.node;
  rig.node.intercept = (method, _params, answer) => {
    if (method !== "sendTransaction") return answer();
    rig.node.intercept = intercept;
    rig.world.drills.move({ mint, percent: 30 });
    return answer();
  };
  return rig.buy(mint);
}

test("each filter selects on the server what it selects in the browser", async () => {
  const rig = await startRig();
  const [pepe, zhaba] = [rig.launch(), rig.launch({ symbol: "ЖАБА%" })];
  const first = await rig.buy(pepe);
  const second = await rig.buy(zhaba);
  const sale = await rig.sell(pepe, 50);
  const refused = await rig.buy(pepe, 10_000n * SOL);
  const { orders: all } = await history(rig);

  for (const [filter, expected] of [
    [{}, [refused, sale, second, first]],
    [{ status: "refused" }, [refused]],
    [{ side: "buy", status: "filled" }, [second, first]],
    [{ coin: " $жаба " }, [second]],
    [{ coin: "%" }, [second]],
    [{ coin: "' or 1=1 --" }, []],
    [{ coin: `https://pump.fun/coin/${zhaba}?x=1` }, [second]],
    [{ origin: "exit" }, []],
    [{ walletId: rig.wallet.id, side: "sell" }, [sale]],
    [{ from: second.createdAt, until: refused.createdAt }, [sale, second]],
  ] as const) {
    expect((await history(rig, filter)).orders, JSON.stringify(filter)).toEqual(expected);
    expect(all.filter(orderMatcher(filter))).toEqual(expected);
  }
  expect((await history(rig, {}, "someone else")).orders).toEqual([]);
});

test("pages give every order once, though orders share a millisecond and more arrive meanwhile", async () => {
  const rig = await startRig();
  const refuse = { side: "sell", tokenAddress: rig.launch(), amount: 100 };
  const ids: string[] = [];
  for (let count = 0; count < 7; count++) ids.push((await rig.place(refuse)).tradeId);

  const seen: string[] = [];
  let after: string | undefined;
  do {
    const page = await history(rig, { limit: 3, after });
    seen.push(...page.orders.map(({ tradeId }) => tradeId));
    after = page.next ?? undefined;
    await rig.clock.advance(10);
    await rig.place(refuse);
  } while (after);
  expect(seen.toSorted()).toEqual(ids.toSorted());
});

test("the days add up to the wallet's realised total, with the fees of a failed order and of rent recovery", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  await rig.buy(mint);
  const failed = await failedBuy(rig, mint);
  expect(failed.status).toBe("failed");
  const sale = await rig.sell(mint, 100);
  await rig.clock.advance(120_000);

  const { days } = await daily(rig);
  const total = sum(days.map((day) => BigInt(day.realisedLamports)));
  const feesOnly = sum(days.map((day) => BigInt(day.feesOnlyLamports)));
  expect(total).toBe(sum(rig.engine.portfolio.fundsOf(rig.userId).map((funds) => BigInt(funds.realisedLamports))));
  expect(total - feesOnly).toBe(BigInt(sale.fill!.realisedLamports));
  expect(-feesOnly).toBeGreaterThanOrEqual(BigInt(failed.fill!.networkFeeLamports));
  expect((await daily(rig, { walletId: "another" })).days).toEqual([]);

  await rig.db.updateTable("wallets").set({ deleted_at: sale.createdAt }).execute();
  expect(await daily(rig)).toEqual({ days: [], deletedWalletsLamports: String(total) });
});

test("a day is the user's own, on a quarter-hour offset and across a change of the clocks", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  const orders = [await rig.buy(mint), await rig.sell(mint, 10), await rig.sell(mint, 10)];
  const times = ["2026-03-28T18:14:59.999Z", "2026-03-28T18:15:00.000Z", "2026-03-29T22:30:00.000Z"];
  for (const [index, { signature }] of orders.entries())
    await rig.db.updateTable("fills").set({ created_at: times[index] }).where("signature", "=", signature).execute();
  const tradesIn = async (timeZone?: string, utcOffsetMinutes?: number) =>
    (await daily(rig, { timeZone, utcOffsetMinutes })).days.map((day) => `${day.day} ${day.trades}`);

  expect(await tradesIn()).toEqual(["2026-03-28 2", "2026-03-29 1"]);
  expect(await tradesIn("Asia/Kathmandu")).toEqual(["2026-03-28 1", "2026-03-29 1", "2026-03-30 1"]);
  expect(await tradesIn("Europe/Paris", 60)).toEqual(["2026-03-28 2", "2026-03-30 1"]);
  for (const reported of ["Etc/Unknown", "", "+05:45", "GMT+05:45"])
    expect(await tradesIn(reported, 345), reported).toEqual(await tradesIn("Asia/Kathmandu"));
});

test("the plot keeps quiet days, and carries the running total over them", () => {
  const day = (name: string, realisedLamports: string) => ({
    day: name,
    realisedLamports,
    feesOnlyLamports: "0",
    trades: 1,
  });
  const days = withTotals([day("2025-01-01", "7"), day("2026-02-27", "5"), day("2026-03-01", "-20")]);
  const plotted = plottedDays(days, "2026-03-02");
  expect(plotted).toHaveLength(90);
  expect(plotted.slice(-5).map((one) => `${one.day} ${one.realisedLamports} ${one.totalLamports}`)).toEqual([
    "2026-02-26 0 7",
    "2026-02-27 5 12",
    "2026-02-28 0 12",
    "2026-03-01 -20 -8",
    "2026-03-02 0 -8",
  ]);
});

test("an order's costs account for every lamport that the wallet gained or lost, and its timeline is in order", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  const pressed = () => ({ pressedAt: rig.clock.now() - 7 });
  for (const trade of [() => rig.buy(mint, SOL, pressed()), () => rig.sell(mint, 30, pressed())]) {
    const before = rig.lamportsOnChain();
    const order = await trade();
    expect(walletChangeOf(order.side, order.fill!)).toBe(rig.lamportsOnChain() - before);
    expect(timelineOf(order)).toMatchObject([
      { name: "Key pressed", tookMs: null },
      { name: "Received by the server", tookMs: 7 },
      { name: "Signed and sent" },
      { name: `Filled in slot ${order.fill!.slot}` },
    ]);
    // The browser's clock may be ahead.
    expect(timelineOf({ ...order, pressedAt: order.settledAt })[1]!.tookMs).toBeNull();
  }
});

test("CSV has exact amounts, and other people's text stays text", async () => {
  const rig = await startRig();
  const order = await rig.buy(rig.launch({ symbol: "=SUM(A1)" }));
  const line = (changes: object, wallet = "Wallet 1") =>
    ordersCsv([{ ...order, ...changes }], () => wallet).split("\r\n")[1];

  expect(ordersCsv([], () => "")).toMatch(/^\ufeffcreated_at,status,side,symbol,mint,wallet,.*\r\n$/);
  expect(line({})).toContain(`,filled,buy,"'=SUM(A1)",${order.mint},"Wallet 1",manual,pump,`);
  expect(line({ fill: { ...order.fill, tokensRaw: "9007199254740993", realisedLamports: "-1" } })).toMatch(
    /,9007199254\.740993,0\.1,.*,-0\.000000001,/,
  );
  for (const [symbol, cell] of [
    ["<img src=x>", `"<img src=x>"`],
    ["\u202e+cmd", `"'+cmd"`],
    ["\t\r\n@x", `"' @x"`],
    ["a;-1", `"a;'-1"`],
    ['a","=1', `"a"",""=1"`],
  ])
    expect(line({ symbol })).toContain(`,buy,${cell},${order.mint},`);
  expect(line({}, "=1+1")).toContain(`,"'=1+1",`);
});

test("the routes answer for their caller, and name what is wrong with a query", async () => {
  const user = await (await startStack()).signIn("ada");
  expect(await user.get("/history/orders")).toEqual({ orders: [], next: null });
  expect(await user.get("/history/daily?timeZone=Asia/Tokyo")).toEqual({ days: [], deletedWalletsLamports: "0" });
  for (const [path, cause] of [
    ["orders?status=done", /status/],
    ["orders?from=yesterday", /from: must be a time/],
    ["orders?from=2026-02-01T00:00:00Z&until=2026-01-01T00:00:00Z", /until: must be later/],
    ["orders?limit=0", /limit: must be a whole number/],
    ["orders?after=x", /after: must be the next/],
    ["daily?timeZone=Mars", /timeZone: must be a time zone/],
  ] as const)
    expect(await user.call("GET", `/history/${path}`)).toMatchObject({
      status: 400,
      body: { error: expect.stringMatching(cause) },
    });
});
