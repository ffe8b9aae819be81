import { expect, test } from "vitest";
import { newKey, startFundsRig } from "../support/funds-rig";
import { SOL } from "../support/rig";

async function start() {
  const funds = await startFundsRig();
  const user = await funds.signIn("practice");
  const wallet = await user.addWallet("Savings", SOL);
  const to = newKey().address;
  let serial = 0;
  const withdraw = (amount: bigint | "max", more = {}, walletId = wallet.id) =>
    user.call("POST", `/wallets/${walletId}/withdrawals`, {
      withdrawalId: `w${++serial}`,
      to,
      amountLamports: String(amount),
      ...more,
    });
  return { ...funds, ...user, wallet, to, withdraw };
}

test("an amount that would strand less than the rent minimum is refused unsigned; max empties the wallet", async () => {
  const { rig, wallet, to, withdraw, get, notices, restart } = await start();
  rig.node.intercept = (method, _, answer) => (method === "getMinimumBalanceForRentExemption" ? 890_880 : answer());
  await restart();

  expect(await withdraw(999_900_000n)).toMatchObject({
    status: 422,
    body: { error: expect.stringContaining("leave 0.000095 SOL, and Solana's rent minimum is 0.00089088 SOL") },
  });
  expect(rig.node.callsOf("sendTransaction")).toEqual([]);

  expect((await withdraw("max")).body).toMatchObject({ status: "pending", amountLamports: "999995000" });
  await rig.clock.advance(1_000);
  expect([rig.lamportsOnChain(wallet.address), rig.lamportsOnChain(to)]).toEqual([0n, 999_995_000n]);
  expect(await get("/withdrawals")).toMatchObject([{ status: "filled", to, walletId: wallet.id }]);
  expect(notices).toMatchObject([{ title: "Withdrawal confirmed", body: expect.stringContaining("0.999995 SOL") }]);
  expect(await get("/orders")).toEqual([]);
});

test("with a position open, max keeps enough to sell it", async () => {
  const { rig, withdraw } = await start();
  const mint = rig.launch();
  await rig.buy(mint);
  const reserve = await rig.engine.orderChecks.exitReserve(rig.wallet);
  const refused = await withdraw(rig.lamportsOnChain() - 5_000n, {}, rig.wallet.id);
  expect(refused.body.error).toMatch(/so that its open positions can be sold/);

  await withdraw("max", {}, rig.wallet.id);
  await rig.clock.advance(1_000);
  expect(rig.lamportsOnChain()).toBe(reserve);
  expect(await rig.sell(mint, 100)).toMatchObject({ status: "filled" });
});

test("the preview marks an address that no key can sign for, such as a token account that is not open yet", async () => {
  const { rig, wallet, to, call } = await start();
  const isKeyless = async (address: string) =>
    (await call("POST", `/wallets/${wallet.id}/withdrawals/preview`, { to: address, amountLamports: "max" })).body
      .keyless;
  expect([await isKeyless(to), await isKeyless(rig.holdingOf(rig.launch(), to))]).toEqual([false, true]);
});

test("withdrawals and buys never count the same SOL", async () => {
  const { rig, wallet, withdraw } = await start();
  const [amount, mint] = [(SOL * 6n) / 10n, rig.launch()];
  const replies = await Promise.all([withdraw(amount), withdraw(amount)]);
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 422]);
  expect(await rig.buy(mint, amount, { walletId: wallet.id })).toMatchObject({ code: "wallet.insufficientFunds" });

  const buy = await rig.place({ side: "buy", tokenAddress: mint, walletId: wallet.id });
  expect((await withdraw("max")).status).toBe(200);
  await rig.clock.advance(1_000);
  expect(await rig.order(buy.tradeId)).toMatchObject({ status: "filled" });
});

test("a repeated id sends once, also after a restart, and cannot be used for other terms", async () => {
  const { rig, to, withdraw, restart } = await start();
  const id = { withdrawalId: "same" };
  const [first, second] = await Promise.all([withdraw("max", id), withdraw("max", id)]);
  expect(second).toEqual(first);
  await restart(() => rig.clock.advance(1_000));
  expect((await withdraw("max", id)).body).toMatchObject({ status: "filled", signature: first.body.signature });
  expect((await withdraw(SOL / 2n, id)).body.code).toBe("order.conflict");
  expect(rig.lamportsOnChain(to)).toBe(SOL - 5_000n);
});

test("a withdrawal that never reaches the chain says so, and frees its SOL", async () => {
  const { rig, wallet, withdraw, get, notices } = await start();
  rig.node.intercept = (method, _, answer) => (method === "sendTransaction" ? "" : answer());
  await withdraw("max");
  await rig.clock.advance(70_000);
  expect(await get("/withdrawals")).toMatchObject([{ status: "expired" }]);
  expect(notices).toMatchObject([{ kind: "failure", body: expect.stringContaining("Nothing was spent") }]);
  expect([rig.lamportsOnChain(wallet.address), rig.engine.outbox.reservedLamports(wallet.id)]).toEqual([SOL, 0n]);
});

test("amounts and recipients that would lose the SOL are refused with the cause", async () => {
  const { rig, wallet, withdraw } = await start();
  const cases: [bigint, object, RegExp][] = [
    [0n, {}, /more than 0/],
    [SOL, {}, /at most 0\.999995 SOL/],
    [1_000n, {}, /needs at least .* rent minimum/],
    [-1n, {}, /amountLamports/],
    [SOL / 2n, { to: "nowhere" }, /to: is not a Solana address/],
    [SOL / 2n, { to: wallet.address }, /Savings itself/],
    [SOL / 2n, { to: rig.launch() }, /not a wallet/],
  ];
  for (const [amount, more, cause] of cases) expect((await withdraw(amount, more)).body.error).toMatch(cause);
  expect(rig.node.callsOf("sendTransaction")).toEqual([]);
});

test("an old session withdraws only to an address that was used before", async () => {
  const { rig, withdraw, skip, addWallet, signIn } = await start();
  await withdraw(SOL / 10n);
  skip(5 * 60_000);
  await rig.clock.advance(3_000);
  expect((await withdraw(SOL / 10n)).status).toBe(200);
  for (const to of [newKey().address, (await addWallet("Just imported")).address]) {
    expect((await withdraw(SOL / 10n, { to })).body.code).toBe("auth.stale");
  }
  expect(await (await signIn("bob")).get("/withdrawals")).toEqual([]);
});
