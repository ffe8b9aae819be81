import { expect, test } from "vitest";
import { PUMP_KINDS } from "../../practice/programs/launchpad";
import { sum } from "../../protocol/solana/money";
import { TOKEN_PROGRAM, WRAPPED_SOL } from "../../protocol/solana/programs";
import { refundableRent } from "../../protocol/trading/rent";
import { statementOf } from "../../server/positions/statement";
import { openHolding, wrappedSolOf } from "../../server/venues/token-instructions";
import { statementCsv } from "../../src/panes/wallets/statement/csv";
import { jupiterRig } from "../jupiter/support";
import { newKey, startFundsRig } from "../support/funds-rig";
import { type Rig, SOL, startRig } from "../support/rig";

const VOLUME_ACCOUNT_RENT = 1_678_245n;

/** Holds each entry against the chain's own record, and their sum against the balance. Returns the kinds. */
async function expectToMatchChain(rig: Rig, opening: bigint, { id, address } = rig.wallet) {
  const entries = await statementOf(rig.db, id);
  const records = await Promise.all(
    entries.map(({ signature }) =>
      rig.node.transport("getTransaction", [signature, { commitment: "confirmed", maxSupportedTransactionVersion: 0 }]),
    ),
  );
  const changes = entries.map(({ changeLamports }) => BigInt(changeLamports));
  expect(changes).toEqual(records.map(({ meta }) => BigInt(meta.postBalances[0]) - BigInt(meta.preBalances[0])));
  expect(sum(changes)).toBe(rig.lamportsOnChain(address) - opening);
  expect(entries.filter(({ estimated }) => estimated)).toEqual([]);
  return entries.map(({ kind }) => kind).join(" ");
}

test.each([
  { launchpad: "pump" },
  { launchpad: "pump", token2022: true, cashback: true },
  { launchpad: "bonk" },
  { launchpad: "ray", token2022: true },
  { launchpad: "believe" },
  ...PUMP_KINDS.filter((kind) => kind !== "usdc").map((kind) => ({ launchpad: "pump", kind })),
])("on the curve and in the pool of %j, it is the chain's to the lamport, and all rent returns", async (coin) => {
  const rig = await startRig();
  const opening = rig.lamportsOnChain();
  const mint = rig.launch(coin);
  const orders = [await rig.buy(mint, SOL / 2n), await rig.sell(mint, 30)];
  rig.world.drills.graduate({ mint });
  await rig.clock.advance(2_000);
  orders.push(await rig.buy(mint, SOL, { tradingPreferences: { mevProtection: true } }));
  const refundable = BigInt(rig.positions()[0]!.rentLamports);
  expect(refundable).toBe(rig.lamportsOnChain(rig.holdingOf(mint)));
  orders.push(await rig.sell(mint, 100));
  await rig.clock.advance(5_000);

  expect(await expectToMatchChain(rig, opening)).toBe("buy sell buy sell rentRecovery");
  const close = (await statementOf(rig.db, rig.wallet.id)).at(-1)!;
  expect(close).toMatchObject({ mint, symbol: "PEPE" });
  expect(close.cashbackLamports !== "0").toBe("cashback" in coin);
  expect(sum(orders.map(({ fill }) => BigInt(fill!.rentLamports)))).toBe(refundable);
  expect(BigInt(close.changeLamports) + BigInt(close.networkFeeLamports) - BigInt(close.cashbackLamports)).toBe(
    refundable,
  );
  expect(rig.engine.portfolio.fundsOf(rig.userId)[0]!.realisedLamports).toBe(String(rig.lamportsOnChain() - opening));
});

test("through Jupiter too, with a coin quoted in USDC", async () => {
  const { rig, buy, sell, pass } = await jupiterRig();
  const opening = rig.lamportsOnChain();
  await buy();
  await sell(100);
  await pass(5_000);
  const tokenAddress = rig.launch({ kind: "usdc" });
  expect(await buy({ tokenAddress })).toMatchObject({ status: "filled", venue: "jupiter" });
  await rig.place({ tokenAddress, side: "sell", amount: 100 });
  await pass(6_000);
  expect(await expectToMatchChain(rig, opening)).toBe("buy sell rentRecovery buy sell rentRecovery");
});

test("wrapped SOL that a pool swap unwraps is the wallet's own, and no gain", async () => {
  const rig = await startRig();
  const { chain, drills } = rig.world;
  const { mint } = drills.graduate({ mint: rig.launch() });
  const { address } = rig.wallet;
  const { programId, keys, data } = openHolding(address, { address: WRAPPED_SOL, program: TOKEN_PROGRAM });
  const accounts = keys.map((key) => ({ address: `${key.pubkey}`, signer: key.isSigner, writable: key.isWritable }));
  chain.perform(address, [{ program: `${programId}`, accounts, data }]);
  await rig.clock.advance(2_000);
  const wrapped = rig.lamportsOnChain(wrappedSolOf(address));
  const opening = rig.lamportsOnChain() + wrapped;
  await rig.buy(mint);
  expect([wrapped > 0n, rig.lamportsOnChain(wrappedSolOf(address))]).toEqual([true, 0n]);
  const changeLamports = String(rig.lamportsOnChain() - opening);
  expect(await statementOf(rig.db, rig.wallet.id)).toMatchObject([{ kind: "buy", changeLamports }]);
});

test("a failed buy is listed with its fee, and orders that never landed are not", async () => {
  const rig = await startRig();
  const opening = rig.lamportsOnChain();
  const mint = rig.launch();
  expect(await rig.buy(mint, 1_000n * SOL)).toMatchObject({ status: "refused" });
  await rig.place({ side: "buy", tokenAddress: mint });
  expect(await statementOf(rig.db, rig.wallet.id)).toEqual([]);
  rig.world.drills.move({ mint, percent: 80 });
  await rig.clock.advance(1_000);
  expect(await expectToMatchChain(rig, opening)).toBe("failed");
});

test("the route lists plan payments, platform fees and withdrawals, to the wallet's owner alone", async () => {
  const TREASURY_ADDRESS = newKey().address;
  const { rig, signIn } = await startFundsRig({ env: { TREASURY_ADDRESS, PLATFORM_FEE_PERCENT: "1" } });
  const ada = await signIn("ada");
  const wallet = await ada.addWallet("Main", 3n * SOL);
  const invoice = (await ada.call("POST", "/billing/invoices", { planId: "monthly" })).body;
  await ada.call("POST", `/billing/invoices/${invoice.id}/pay`, { walletId: wallet.id });
  await rig.clock.advance(30_000);
  await ada.call("POST", "/orders", { tradeId: "a", side: "buy", tokenAddress: rig.launch({ symbol: "=A1" }) });
  await rig.clock.advance(1_000);
  const withdrawal = { withdrawalId: "w", to: newKey().address, amountLamports: String(SOL) };
  await ada.call("POST", `/wallets/${wallet.id}/withdrawals`, withdrawal);
  await rig.clock.advance(1_000);

  expect(await expectToMatchChain(rig, 3n * SOL, wallet)).toBe("planPayment buy withdrawal");
  const path = `/wallets/${wallet.id}/statement`;
  const entries = await ada.get(path);
  expect(entries).toEqual(await statementOf(rig.db, wallet.id));
  expect(statementCsv(entries).split("\r\n").slice(1, 4)).toEqual([
    expect.stringContaining(",planPayment,,,-0.500005,-500005000,0.000005,0,false,"),
    expect.stringContaining(`,buy,"'=A1",`),
    expect.stringContaining(",withdrawal,,,-1.000005,-1000005000,"),
  ]);
  expect(await (await signIn("bob")).get(path)).toMatchObject({ code: "wallet.unknown" });
});

test("a fill that an earlier version stored, with the volume account in its rent, still adds up", async () => {
  const rig = await startRig();
  const opening = rig.lamportsOnChain();
  const mint = rig.launch();
  await rig.buy(mint);
  const inTokenAccount = rig.lamportsOnChain(rig.holdingOf(mint));
  const { other_cost_lamports } = await rig.db.selectFrom("fills").selectAll().executeTakeFirstOrThrow();
  const asStored = {
    rent_lamports: String(inTokenAccount + VOLUME_ACCOUNT_RENT),
    other_cost_lamports: String(BigInt(other_cost_lamports) - VOLUME_ACCOUNT_RENT),
  };
  await rig.restart(async () => void (await rig.db.updateTable("fills").set(asStored).execute()));
  await rig.clock.advance(1_500);
  expect(rig.positions()[0]!.rentLamports).toBe(String(inTokenAccount));
  await rig.sell(mint, 100);
  await rig.clock.advance(5_000);
  expect(await expectToMatchChain(rig, opening)).toBe("buy sell rentRecovery");
  expect([VOLUME_ACCOUNT_RENT, 3_918_480n, 2_074_080n].map(refundableRent)).toEqual([0n, 2_074_080n, 2_074_080n]);
});

test("an amount that was worked out from balances is marked", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  rig.node.intercept = (method, _, answer) => (method === "getTransaction" ? null : answer());
  await rig.buy(mint);
  await rig.clock.advance(30_000);
  expect(await statementOf(rig.db, rig.wallet.id)).toMatchObject([{ kind: "buy", estimated: true }]);
});

test("a history of several pages is whole, and in the chain's order", async () => {
  const { rig, client } = await startFundsRig();
  await rig.buy(rig.launch());
  const order = await rig.db.selectFrom("orders").selectAll().executeTakeFirstOrThrow();
  const fill = await rig.db.selectFrom("fills").selectAll().executeTakeFirstOrThrow();
  const signatures = Array.from({ length: 600 }, (_, at) => `s${at}`);
  const orders = signatures.map((signature) => ({ ...order, signature, trade_id: signature }));
  const fills = signatures.map((signature, at) => ({
    ...fill,
    signature,
    mint: `m${at % 7}`,
    ordinal: at,
    slot: fill.slot + 1 + at,
  }));
  await rig.db.insertInto("orders").values(orders).execute();
  await rig.db.insertInto("fills").values(fills).execute();
  const call = client((await rig.engine.sessions.begin(rig.userId)).accessToken);
  const { body: entries } = await call("GET", `/wallets/${rig.wallet.id}/statement`);
  expect(entries.map(({ signature }) => signature)).toEqual([order.signature, ...signatures]);
  expect((await call("GET", "/history/daily")).body.days).toMatchObject([{ trades: 601 }]);
});

test("a wallet that was deleted and restored keeps its statement", async () => {
  const { rig, signIn } = await startFundsRig();
  const ada = await signIn("ada");
  const wallet = await ada.addWallet("Main", SOL);
  expect(await ada.get(`/wallets/${wallet.id}/statement`)).toEqual([]);
  await ada.call("POST", "/orders", { tradeId: "a", side: "buy", tokenAddress: rig.launch() });
  await rig.clock.advance(1_000);
  await ada.call("DELETE", `/wallets/${wallet.id}?force=true`);
  const { id } = (await ada.call("POST", `/wallets/${wallet.id}/restore`)).body;
  expect(id).not.toBe(wallet.id);
  expect(await expectToMatchChain(rig, SOL, { ...wallet, id })).toBe("buy");
});
