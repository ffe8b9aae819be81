import { expect, test } from "vitest";
import type { Invoice } from "../../protocol/accounts/billing";
import { DAY_MS, newKey, startFundsRig } from "../support/funds-rig";
import { unreachable } from "../support/in-process-node";
import { SOL, startRig } from "../support/rig";
import { scanAndPay, stranger, transfer } from "./support";

const TREASURY_ADDRESS = newKey().address;
const COMMUNITY_URL = "https://community.example/vip";
const PRICE = SOL / 2n;
/** Finality, and one more look. */
const FINAL_MS = 13_000;

async function start() {
  const funds = await startFundsRig({ env: { TREASURY_ADDRESS, COMMUNITY_URL } });
  const { rig, signIn } = funds;
  const ada = await signIn("ada");
  const open = async (planId = "monthly", identity = "ada"): Promise<Invoice> =>
    (await (await signIn(identity)).call("POST", "/billing/invoices", { planId })).body;
  const plan = (userId = ada.id) => rig.engine.memberships.describe(userId);
  const daysLeft = () => Math.round((Date.parse(plan().expiresAt!) - rig.clock.now()) / DAY_MS);
  async function subscribe(planId: string) {
    scanAndPay(rig.world.chain, await open(planId));
    await rig.clock.advance(FINAL_MS);
  }
  return { ...funds, ada, chain: rig.world.chain, open, plan, daysLeft, subscribe };
}

test("with no treasury, everyone is active and there is nothing to pay", async () => {
  const { call, get } = await (await startFundsRig()).signIn("ada");
  expect(await get("/plans")).toMatchObject({
    enabled: false,
    platformFeePercent: 0,
    plans: [
      { id: "monthly", durationDays: 30, priceSOL: 0.5, savingPercent: 0 },
      { id: "quarterly", durationDays: 90, priceSOL: 1.2, savingPercent: 20 },
      { id: "annual", durationDays: 365, priceSOL: 4, savingPercent: 34 },
    ],
  });
  expect(await get("/billing")).toMatchObject({ status: "active", free: true });
  expect((await call("POST", "/billing/invoices", { planId: "monthly" })).body.code).toBe("billing.off");
});

test("the owner and the practice trader need no plan, before and after a restart", async () => {
  const { rig, ada, signIn, restart } = await start();
  const ids = [(await signIn("owner")).id, rig.userId, ada.id];
  const statuses = () => ids.map((id) => rig.engine.billing.statusOf(id));
  expect(statuses()).toEqual(["active", "active", "inactive"]);
  await restart();
  expect(statuses()).toEqual(["active", "active", "inactive"]);
});

test("a user who has never paid but has a wallet, even a deleted one, enters as an expired one does", async () => {
  const { ada, plan, restart, signIn } = await start();
  const { id } = await ada.addWallet("From before billing", SOL);
  await restart();
  expect(plan()).toMatchObject({ status: "expired", expiresAt: null });
  expect((await (await signIn("ada")).call("DELETE", `/wallets/${id}?force=true`)).status).toBe(200);
  expect(plan().status).toBe("expired");
});

test("a payment is credited only once it is final, and only once", async () => {
  const { rig, ada, chain, open, plan, daysLeft, restart, signIn } = await start();
  const changes: unknown[] = [];
  rig.engine.changes.listen((change) => changes.push(change));
  const invoice = await open();
  expect(invoice.url).toBe(
    `solana:${TREASURY_ADDRESS}?amount=0.5&reference=${invoice.reference}&label=Mintwire&message=Monthly%20plan`,
  );
  expect((await open()).id).toBe(invoice.id);
  expect((await (await signIn("bob")).call("GET", `/billing/invoices/${invoice.id}`)).status).toBe(404);

  const signature = scanAndPay(chain, invoice);
  await rig.clock.advance(4_000);
  expect([(await ada.get(`/billing/invoices/${invoice.id}`)).status, plan().status]).toEqual([
    "confirming",
    "inactive",
  ]);
  await rig.clock.advance(FINAL_MS);
  expect([(await ada.get(`/billing/invoices/${invoice.id}`)).status, plan().status]).toEqual(["paid", "active"]);
  expect(changes).toContainEqual({ userId: ada.id, resource: "billing" });

  await restart();
  await rig.clock.advance(4_000);
  expect(plan().payments).toMatchObject([{ signature, amountLamports: String(PRICE) }]);
  expect(daysLeft()).toBe(30);
  expect((await open()).reference).not.toBe(invoice.reference);
});

test("only a full transfer to the treasury that carries the reference counts", async () => {
  const { rig, ada, chain, open, plan } = await start();
  const invoice = await open();
  const [payer, other, { reference }] = [stranger(chain), stranger(chain), invoice];
  const lookalikes = [
    [transfer(payer, other, PRICE, reference)],
    [transfer(payer, TREASURY_ADDRESS, PRICE), transfer(payer, other, 1n, reference)],
    [transfer(payer, TREASURY_ADDRESS, PRICE, reference), transfer(payer, other, 1_000n * SOL)],
    [transfer(payer, TREASURY_ADDRESS, PRICE - 1n, reference)],
  ];
  for (const instructions of lookalikes) chain.perform(payer, instructions);
  chain.fund(TREASURY_ADDRESS, SOL);
  chain.perform(TREASURY_ADDRESS, [transfer(TREASURY_ADDRESS, TREASURY_ADDRESS, PRICE, reference)]);
  await rig.clock.advance(FINAL_MS);
  expect(await ada.get(`/billing/invoices/${invoice.id}`)).toMatchObject({
    status: "open",
    shortLamports: "499999999",
  });
  expect(plan().status).toBe("inactive");

  // The real payment is neither the newest transaction nor the last instruction of its own.
  chain.perform(payer, [transfer(payer, TREASURY_ADDRESS, PRICE, reference), transfer(payer, other, 1n)]);
  chain.perform(payer, [transfer(payer, other, 1n, reference)]);
  await rig.clock.advance(FINAL_MS);
  expect(plan().payments).toHaveLength(1);
});

test("one transfer with two references buys one plan; two transfers for one invoice buy two", async () => {
  const { rig, chain, open, plan, daysLeft, signIn } = await start();
  const [payer, bob, eve] = [stranger(chain), await signIn("bob"), await signIn("eve")];
  const references = [(await open("monthly", "bob")).reference, (await open("monthly", "eve")).reference];
  chain.perform(payer, [transfer(payer, TREASURY_ADDRESS, PRICE, ...references)]);
  const invoice = await open();
  scanAndPay(chain, invoice);
  scanAndPay(chain, invoice);
  await rig.clock.advance(FINAL_MS);
  expect([plan(bob.id).status, plan(eve.id).status].sort()).toEqual(["active", "inactive"]);
  expect(daysLeft()).toBe(60);
});

test("a payment is found when it comes days late, while the server is off, or while the node is", async () => {
  const { rig, chain, open, plan, daysLeft, skip, restart } = await start();
  const [monthly, quarterly] = [await open(), await open("quarterly")];
  skip(10 * DAY_MS);
  await restart(async () => {
    scanAndPay(chain, monthly);
    await rig.clock.advance(FINAL_MS);
  });
  await rig.clock.advance(2_000);
  expect(daysLeft()).toBe(30);

  skip(100 * DAY_MS);
  scanAndPay(chain, quarterly);
  rig.node.intercept = (method, _, answer) => (method === "getTransaction" ? Promise.reject(unreachable()) : answer());
  await open("quarterly");
  await rig.clock.advance(FINAL_MS);
  expect(plan().status).toBe("expired");
  rig.node.intercept = (_method, _params, answer) => answer();
  await rig.clock.advance(2_000);
  expect(daysLeft()).toBe(90);
});

function countLooks({ node }: Awaited<ReturnType<typeof startRig>>) {
  const looks = { count: 0 };
  node.intercept = (method, _, answer) => (method === "getSignaturesForAddress" && looks.count++, answer());
  return looks;
}

test("the node is not polled without an invoice, and a code that is paid again is credited at the next look", async () => {
  const { rig, chain, open, daysLeft } = await start();
  const looks = countLooks(rig);
  async function looksOver(steps: number, stepMs: number) {
    looks.count = 0;
    for (let step = 0; step < steps; step++) {
      rig.clock.jump(stepMs - 2_000);
      await rig.clock.advance(2_000);
    }
    return looks.count;
  }
  expect(await looksOver(10, 60_000)).toBe(0);
  const invoice = await open();
  scanAndPay(chain, invoice);
  await rig.clock.advance(FINAL_MS);

  scanAndPay(chain, invoice);
  await rig.clock.advance(FINAL_MS);
  await looksOver(1, 60_000);
  expect(daysLeft()).toBe(60);

  await looksOver(1, 2 * DAY_MS);
  scanAndPay(chain, invoice);
  await rig.clock.advance(FINAL_MS);
  expect(await looksOver(6, DAY_MS / 24)).toBe(1);
  expect(daysLeft()).toBe(88);
  expect(await looksOver(2, 30 * DAY_MS)).toBe(0);
});

test("after the date is set back, an open invoice is still looked at, and less often as it grows old", async () => {
  const { rig, chain, open, plan } = await start();
  const invoice = await open();
  const looks = countLooks(rig);
  await rig.clock.advance(2_000);
  rig.clock.setBack(3_600_000);
  rig.clock.jump(180_000);
  scanAndPay(chain, invoice);
  await rig.clock.advance(FINAL_MS);
  expect(plan().status).toBe("active");

  await open("quarterly");
  rig.clock.setBack(3_600_000);
  rig.clock.jump(180_000);
  looks.count = 0;
  await rig.clock.advance(10_000);
  // One look at the paid invoice, and one at the open one.
  expect(looks.count).toBe(2);
});

test("renewal adds to what is left, the annual plan brings its extras, and expiry is announced", async () => {
  const { rig, ada, plan, daysLeft, subscribe, skip, notices } = await start();
  const extras = () => [rig.engine.billing.allowsApiKeys(ada.id), plan().communityUrl];
  await subscribe("monthly");
  expect(extras()).toEqual([false, null]);
  skip(20 * DAY_MS);
  await subscribe("annual");
  expect([daysLeft(), ...extras()]).toEqual([375, true, COMMUNITY_URL]);

  skip(373 * DAY_MS);
  await rig.clock.advance(60_000);
  expect(plan().status).toBe("active");
  skip(2 * DAY_MS);
  expect([plan().status, ...extras()]).toEqual(["expired", false, null]);
  await rig.clock.advance(60_000);
  expect(notices.filter(({ id }) => id.startsWith("plan:")).map(({ title }) => title)).toEqual([
    expect.stringMatching(/^Your plan ends on \d{4}-/),
    "Your subscription expired",
  ]);
});

test("a trading wallet pays an invoice once, however often it is asked, and may try again after a lost one", async () => {
  const { rig, ada, chain, open, plan, restart } = await start();
  const [poor, rich] = [await ada.addWallet("Poor", SOL / 10n), await ada.addWallet("Rich", 2n * SOL)];
  const { id } = await open();
  const pay = (walletId: string, invoiceId = id) =>
    ada.call("POST", `/billing/invoices/${invoiceId}/pay`, { walletId });
  expect((await pay(poor.id)).body.code).toBe("wallet.insufficientFunds");
  expect((await pay(rig.wallet.id)).body.code).toBe("wallet.unknown");

  rig.node.intercept = (method, _, answer) => (method === "sendTransaction" ? "" : answer());
  await pay(rich.id);
  await rig.clock.advance(70_000);
  expect(await ada.get(`/billing/invoices/${id}`)).toMatchObject({
    status: "open",
    walletPayment: { status: "expired" },
  });
  rig.node.intercept = (_method, _params, answer) => answer();

  const replies = await Promise.all([pay(rich.id), pay(rich.id)]);
  expect(replies.map(({ body }) => body.status)).toEqual(["confirming", "confirming"]);
  await restart();
  await pay(rich.id);
  await rig.clock.advance(FINAL_MS);
  expect([plan().status, rig.lamportsOnChain(TREASURY_ADDRESS)]).toEqual(["active", PRICE]);

  const scanned = await open();
  scanAndPay(chain, scanned);
  await rig.clock.advance(400);
  expect((await pay(rich.id, scanned.id)).body.code).toBe("invoice.closed");
  expect(rig.lamportsOnChain(rich.address)).toBe(2n * SOL - PRICE - 5_000n);
});

test("the platform fee is read as people write it, and a wrong setting is named", async () => {
  const { engine } = await startRig({ env: { TREASURY_ADDRESS, PLATFORM_FEE_PERCENT: "0,57 %" } });
  expect(engine.billing.platformFee).toEqual({ treasury: TREASURY_ADDRESS, rate: 57n });
  const wrong: [Record<string, string>, string][] = [
    [{ TREASURY_ADDRESS: "nowhere" }, "TREASURY_ADDRESS is not a Solana address."],
    [{ PLATFORM_FEE_PERCENT: "1" }, "PLATFORM_FEE_PERCENT needs TREASURY_ADDRESS"],
    [{ TREASURY_ADDRESS, PLATFORM_FEE_PERCENT: "50" }, "PLATFORM_FEE_PERCENT must be a percentage from 0 to 5"],
    [{ TREASURY_ADDRESS, PLATFORM_FEE_PERCENT: "one" }, "PLATFORM_FEE_PERCENT must be a percentage from 0 to 5"],
    [{ COMMUNITY_URL: "javascript:alert(1)" }, "COMMUNITY_URL must be an http or https address."],
  ];
  for (const [env, message] of wrong) await expect(startRig({ env })).rejects.toThrow(message);
});
