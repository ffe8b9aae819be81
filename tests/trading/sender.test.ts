import { expect, onTestFinished, test } from "vitest";
import { readConfig } from "../../cli/config";
import { senderChecks } from "../../cli/doctor/sender-checks";
import { connectSender, readSender } from "../../cli/wiring/landing-settings";
import { rentFor } from "../../practice/chain/accounts";
import { namedAddress } from "../../practice/chain/addresses";
import { bps, lamports } from "../../protocol/solana/money";
import { HELIUS_TIP_ACCOUNTS, JITO_TIP_ACCOUNTS } from "../../protocol/solana/programs";
import { tradeRequestSchema } from "../../protocol/trading/order";
import { secretsIn } from "../../server/base/redaction";
import { enterPractice } from "../support/api-client";
import { InProcessSender } from "../support/in-process-sender";
import { SOL, startRig } from "../support/rig";
import { startNet, startStack } from "../support/stack";

const TIP = 1_000_000n;
const STOP = { exits: { sl_trigger_percentage: 20, sl_sell_percentage: 100 } };

async function startWithSender() {
  const sender = new InProcessSender();
  const rig = await startRig({ senderTransport: sender });
  sender.serve(rig.world.chain, rig.clock);
  const tips = () =>
    HELIUS_TIP_ACCOUNTS.reduce((total, address) => total + rig.lamportsOnChain(address) - rentFor(0), 0n);
  const sentToNodes = () => rig.node.callsOf("sendTransaction").map(({ params }) => params[0]);
  return { rig, sender, tips, sentToNodes, mint: rig.launch() };
}

test("the same bytes go to the sender and the nodes, and its tip is previewed, paid and booked", async () => {
  const { rig, sender, tips, sentToNodes, mint } = await startWithSender();
  const request = tradeRequestSchema.parse({ tradeId: "preview", side: "buy", tokenAddress: mint });
  expect((await rig.engine.trades.preview(rig.userId, request)).tipLamports).toBe(String(TIP));
  const { fill } = await rig.buy(mint);
  expect(sender.sent).toHaveLength(1);
  expect(sentToNodes()).toEqual(sender.sent);
  expect([BigInt(fill!.tipLamports), tips()]).toEqual([TIP, TIP]);
  expect(BigInt(rig.positions()[0]!.costLamports)).toBeGreaterThan(BigInt(fill!.swapLamports) + TIP);
});

test("a stop lands through the sender while the nodes lose every transaction", async () => {
  const { rig, mint } = await startWithSender();
  await rig.buy(mint, SOL, STOP);
  rig.node.intercept = (method, _, answer) => (method === "sendTransaction" ? "lost" : answer());
  rig.world.drills.move({ mint, percent: -40 });
  await rig.clock.advance(600);
  expect(rig.tokensOnChain(mint)).toBe(0n);
});

test("a protected order tips Jito, and reaches neither the sender nor the nodes", async () => {
  const { rig, sender, tips, sentToNodes, mint } = await startWithSender();
  const tradingPreferences = { mevProtection: true };
  await rig.buy(mint, SOL, { tradingPreferences });
  expect((await rig.sell(mint, 50, { tradingPreferences })).status).toBe("filled");
  expect([sender.sent, sentToNodes(), tips()]).toEqual([[], [], 0n]);
});

test("dust, and an order with no priority fee, go to the nodes alone and pay no tip", async () => {
  const { rig, sender, tips, mint } = await startWithSender();
  await rig.buy(mint, SOL / 500n, STOP);
  const sale = await rig.sell(mint, 50);
  expect(BigInt(sale.fill!.swapLamports)).toBeGreaterThan(BigInt(sale.fill!.networkFeeLamports));
  rig.world.drills.move({ mint, percent: -40 });
  await rig.clock.advance(1_000);
  expect(rig.tokensOnChain(mint)).toBe(0n);
  expect((await rig.buy(mint, SOL, { tradingPreferences: { priorityFeeSol: 0 } })).status).toBe("filled");
  expect([sender.sent, tips()]).toEqual([[], 0n]);
});

test("an API key's cap on tips and fees holds, and its orders still go through", async () => {
  const { rig, mint } = await startWithSender();
  async function paidUnder(cap: bigint, request: object) {
    const caps = {
      keyId: "key",
      perOrder: lamports(SOL),
      perDay: lamports(9n * SOL),
      slippage: bps(500),
      tip: lamports(cap),
    };
    const tradeId = `cap-${cap}`;
    await rig.engine.trades.place(
      rig.userId,
      tradeRequestSchema.parse({ tradeId, tokenAddress: mint, ...request }),
      caps,
    );
    await rig.clock.advance(1_000);
    const { fill } = await rig.order(tradeId);
    return [fill?.tipLamports, fill?.networkFeeLamports];
  }
  expect(await paidUnder(1_100_000n, { side: "buy" })).toEqual(["1000000", "105000"]);
  expect(await paidUnder(1_099_999n, { side: "buy" })).toEqual(["0", "105000"]);
  const protectedSale = { side: "sell", amount: 100, tradingPreferences: { mevProtection: true } };
  expect(await paidUnder(10_000_000n, protectedSale)).toEqual(["10000000", "5000"]);
});

test("the reserve for exits counts the sender's tips", async () => {
  const [{ rig, mint }, plain] = [await startWithSender(), await startRig()];
  await rig.buy(mint);
  await plain.buy(plain.launch());
  const without = await plain.engine.orderChecks.exitReserve(plain.wallet);
  expect(await rig.engine.orderChecks.exitReserve(rig.wallet)).toBe(without + 3n * TIP);
});

test("the sender is kept warm, and is not tipped while it is unreachable or refusing", async () => {
  const { rig, sender, mint } = await startWithSender();
  const tipOfBuy = async () => BigInt((await rig.buy(mint)).fill!.tipLamports);
  sender.trouble = "unreachable";
  await rig.clock.advance(60_000);
  expect([
    sender.pings,
    rig.engine.health.services().find(({ id }) => id === "sender")!.state,
    await tipOfBuy(),
  ]).toEqual([3, "down", 0n]);
  sender.trouble = "refusing";
  await rig.clock.advance(30_000);
  expect([await tipOfBuy(), await tipOfBuy(), await tipOfBuy()]).toEqual([TIP, TIP, 0n]);
  await rig.clock.advance(30_000);
  expect(await tipOfBuy()).toBe(0n);
});

test("over HTTP, the sender takes a tipped order, refuses one that tips others, and its key stays secret", async () => {
  const net = await startNet();
  const env = { ...net.env, SENDER: "helius", SENDER_URL: `${net.url}/fast?api-key=sender-secret` };
  const { url, engine, logLines } = await startStack({ env });
  const socket = await (await enterPractice(url)).socket();
  const wires: string[] = [];
  engine.outbox.updated.listen(({ wire }) => wire && wires.push(wire));
  const order = { tokenAddress: net.world.drills.launch({ symbol: "PEPE" }).mint, side: "buy" };
  expect((await socket.trade(order)).fill!.tipLamports).toBe(String(TIP));
  await socket.trade({ ...order, tradingPreferences: { mevProtection: true } });

  const sender = connectSender(env)!;
  onTestFinished(() => sender.close());
  await sender.ping();
  await sender.send(wires[0]!);
  await expect(sender.send(wires.at(-1)!)).rejects.toThrow("The fast sender refused the transaction");
  expect(secretsIn(env)).toContain("sender-secret");
  expect(logLines.join()).not.toContain("sender-secret");
});

test("the doctor passes a sender that answers, and names a tip account that does not exist", async () => {
  const net = await startNet();
  const check = (more: object) => {
    const env = { ...net.env, SENDER: "helius", SENDER_URL: `${net.url}/fast`, ...more };
    return senderChecks(readConfig(env, "live"))[0]![1]();
  };
  expect(await check({})).toContain("An order tips it 0.001 SOL");
  const mistyped = namedAddress("mistyped");
  await expect(check({ SENDER_TIP_ACCOUNTS: mistyped })).rejects.toThrow(`no account ${mistyped}`);
});

test("there is no sender unless one is chosen, and a half-described one is refused", () => {
  const other = { SENDER_URL: "http://127.0.0.1/", SENDER_TIP_ACCOUNTS: JITO_TIP_ACCOUNTS[0], SENDER_TIP_SOL: "0.002" };
  expect([readSender({}), readSender({ ...other, SENDER: "off" })]).toEqual([undefined, undefined]);
  expect(readSender({ SENDER: "helius" })).toMatchObject({ tip: TIP, tipAccounts: { length: 10 } });
  expect(readSender({ ...other, SENDER: "other" })).toMatchObject({
    tip: 2n * TIP,
    tipAccounts: [JITO_TIP_ACCOUNTS[0]],
  });
  expect(() => readSender(other)).toThrow("SENDER must be off, helius or other");
  expect(() => readSender({ SENDER: "other", SENDER_URL: other.SENDER_URL })).toThrow("needs SENDER_URL, SENDER_TIP");
  expect(() => readSender({ SENDER: "helius", SENDER_TIP_ACCOUNTS: "abc" })).toThrow("must be Solana addresses");
  expect(() => readSender({ SENDER: "helius", SENDER_TIP_SOL: "1000" })).toThrow("from 0.000001 to 0.1 SOL");
});
