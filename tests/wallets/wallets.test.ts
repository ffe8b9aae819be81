import { expect, test } from "vitest";
import { Envelope, sealTo } from "../../protocol/wallets/envelope";
import type { Wallet } from "../../protocol/wallets/wallet";
import { DAY_MS, newKey, startFundsRig } from "../support/funds-rig";
import { unreachable } from "../support/in-process-node";
import { SOL } from "../support/rig";

const primaries = (wallets: Wallet[]) => wallets.filter(({ isActive }) => isActive).map(({ walletName }) => walletName);

test("a sealed key becomes a wallet, comes back sealed, and is never stored or logged in the clear", async () => {
  const { rig, signIn, logLines } = await startFundsRig();
  const { call, get } = await signIn("ada");
  const key = newKey();
  const privateKey = await sealTo(await get("/wallets/envelope-key"), key.text);
  const { body: wallet } = await call("POST", "/wallets", {
    walletName: " Main ",
    walletAddress: key.address,
    privateKey,
  });
  expect(wallet).toMatchObject({ walletName: "Main", walletAddress: key.address, isActive: true });
  expect(await get("/wallets")).toEqual([{ ...wallet, automation_strategy_id: null }]);

  const envelope = await Envelope.create();
  const { body: sealed } = await call("POST", `/wallets/${wallet.id}/export`, { sealTo: envelope.publicKey });
  expect(sealed.privateKey).not.toContain(key.text);
  expect(await envelope.open(sealed.privateKey)).toBe(key.text);
  expect((await call("POST", `/wallets/${wallet.id}/export`)).body).toEqual({ privateKey: key.text });

  const kept = JSON.stringify([logLines, await rig.db.selectFrom("wallets").selectAll().execute()]);
  const seed = Buffer.from(key.bytes.slice(0, 30));
  for (const form of [key.text, seed.toString("hex"), seed.toString("base64url")]) expect(kept).not.toContain(form);
});

test("bad wallets are refused with the cause, and no refusal repeats the key", async () => {
  const { signIn } = await startFundsRig();
  const [ada, bob] = [await signIn("ada"), await signIn("bob")];
  const [taken, key] = [await ada.addWallet("Main"), newKey()];
  await ada.get("/wallets/envelope-key");
  const cases: [object, number, RegExp][] = [
    [{ walletName: "  " }, 400, /walletName: is required/],
    [{ walletName: "x".repeat(41) }, 400, /at most 40/],
    [{ privateKey: key.address }, 400, /probably a wallet's address/],
    [{ privateKey: key.bytes }, 400, /privateKey/],
    [{ walletAddress: taken.address }, 400, /does not belong/],
    [{ privateKey: await sealTo((await Envelope.create()).publicKey, key.text) }, 400, /not sealed to this server/],
    [{ privateKey: taken.text }, 409, /already have this wallet, as Main/],
  ];
  for (const [change, status, cause] of cases) {
    const reply = await ada.call("POST", "/wallets", { walletName: "New", privateKey: key.text, ...change });
    expect(reply).toMatchObject({ status, body: { error: expect.stringMatching(cause) } });
    expect(reply.body.error).not.toMatch(/\w{30}/);
  }
  const asBob = await bob.call("POST", "/wallets", { walletName: "Mine", privateKey: taken.text });
  expect(asBob.body).toEqual({ code: "wallet.duplicate", error: "This wallet is already in use on this server." });
  expect(await ada.get("/wallets")).toHaveLength(1);
});

test("exactly one wallet is primary through races, deletions and a restart", async () => {
  const { signIn, restart } = await startFundsRig();
  const { call, get, addWallet } = await signIn("ada");
  const twice = { walletName: "A", privateKey: newKey().text };
  const replies = await Promise.all([call("POST", "/wallets", twice), call("POST", "/wallets", twice)]);
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
  await restart();
  const [b, c] = [await addWallet("B"), await addWallet("C")];
  expect(primaries(await get("/wallets"))).toEqual(["A"]);

  await call("PUT", `/wallets/${c.id}/activate`);
  await call("PATCH", `/wallets/${c.id}`, { walletName: "Sea" });
  await call("DELETE", `/wallets/${b.id}`);
  await restart();
  expect(primaries(await get("/wallets"))).toEqual(["Sea"]);
  await Promise.all([call("DELETE", `/wallets/${c.id}`), call("PUT", `/wallets/${c.id}/activate`)]);
  expect(primaries(await get("/wallets"))).toEqual(["A"]);

  await call("DELETE", `/wallets/${(await get("/wallets"))[0].id}`);
  await addWallet("D");
  expect(primaries(await get("/wallets"))).toEqual(["D"]);
});

test("a wallet that holds anything, or may, takes force; one with a pending order cannot go at all", async () => {
  const { rig, signIn } = await startFundsRig();
  const { call, addWallet } = await signIn("practice");
  const path = `/wallets/${rig.wallet.id}`;
  const removed: string[] = [];
  rig.engine.wallets.removed.listen(({ id }) => removed.push(id));

  const mint = rig.launch();
  await rig.place({ side: "buy", tokenAddress: mint });
  expect(await call("DELETE", `${path}?force=true`)).toMatchObject({ status: 409, body: { code: "order.conflict" } });
  await rig.clock.advance(1_000);
  expect(await call("DELETE", `${path}?force=false`)).toMatchObject({
    status: 409,
    body: { code: "wallet.notEmpty", error: expect.stringMatching(/^Wallet 1 still holds 9\.\d+ SOL and 1 coin\.$/) },
  });

  const empty = await addWallet("Empty");
  rig.node.intercept = () => Promise.reject(unreachable());
  expect((await call("DELETE", `/wallets/${empty.id}`)).body.error).toMatch(/may still hold funds/);
  rig.node.intercept = (_method, _params, answer) => answer();

  expect((await call("DELETE", `${path}?force=true`)).status).toBe(200);
  expect(removed).toEqual([rig.wallet.id]);
  expect(rig.positions()).toEqual([]);
  expect(await rig.sell(mint, 100, { walletId: rig.wallet.id })).toMatchObject({ code: "wallet.unknown" });
  // An order that had already picked the wallet cannot be signed either.
  expect(() => rig.engine.vault.sign(rig.wallet, Buffer.of(1))).toThrow("has been deleted");
});

test("a deleted wallet can be restored for 30 days, and then its key is erased", async () => {
  const { rig, signIn, skip, restart } = await startFundsRig();
  let ada = await signIn("ada");
  const [back, gone] = [await ada.addWallet("Back", SOL), await ada.addWallet("Gone")];
  for (const { id } of [back, gone]) await ada.call("DELETE", `/wallets/${id}?force=true`);

  skip(30 * DAY_MS - 60_000);
  await restart();
  ada = await signIn("ada");
  expect(await ada.get("/wallets/archive")).toHaveLength(2);
  const { body: restored } = await ada.call("POST", `/wallets/${back.id}/restore`);
  expect(restored).toMatchObject({ walletName: "Back", walletAddress: back.address, isActive: true });
  expect(await ada.get("/wallets/archive")).toMatchObject([{ walletName: "Gone" }]);

  skip(60_000);
  expect((await ada.call("POST", `/wallets/${gone.id}/restore`)).status).toBe(404);
  await restart();
  const rows = await rig.db.selectFrom("wallets").selectAll().where("user_id", "=", ada.id).execute();
  expect(rows.filter(({ sealed_key }) => sealed_key !== "").map(({ id }) => id)).toEqual([restored.id]);
  expect((await ada.call("POST", `/wallets/${restored.id}/export`)).body.privateKey).toBe(back.text);
});

test("no other user and no API key can touch a wallet, and an old session cannot export it", async () => {
  const { signIn, client, skip } = await startFundsRig();
  const [ada, bob] = [await signIn("ada"), await signIn("bob")];
  const [wallet, deleted] = [await ada.addWallet("Main", SOL), await ada.addWallet("Old")];
  await ada.call("DELETE", `/wallets/${deleted.id}`);
  const caps = { perOrderLamports: "1", perDayLamports: "1", slippagePercent: 1, tipLamports: "1" };
  const script = client((await ada.call("POST", "/api-keys", { name: "bot", ...caps })).body.key);
  const withdrawal = { withdrawalId: "w", to: newKey().address, amountLamports: "max" };
  const path = `/wallets/${wallet.id}`;
  const routes: [string, string, object?][] = [
    ["PUT", `${path}/activate`],
    ["PATCH", path, { walletName: "Mine" }],
    ["DELETE", `${path}?force=true`],
    ["POST", `${path}/export`],
    ["POST", `${path}/play-money`],
    ["POST", `${path}/withdrawals/preview`, withdrawal],
    ["POST", `${path}/withdrawals`, withdrawal],
    ["POST", `/wallets/${deleted.id}/restore`],
  ];
  for (const route of routes) {
    expect([route, (await bob.call(...route)).body.code]).toEqual([route, "wallet.unknown"]);
    expect([route, (await script(...route)).body.code]).toEqual([route, "apiKey.forbidden"]);
  }
  expect((await script("POST", "/wallets", { walletName: "x", privateKey: newKey().text })).status).toBe(403);
  expect([await bob.get("/wallets"), await bob.get("/wallets/archive")]).toEqual([[], []]);

  skip(5 * 60_000);
  expect((await ada.call("POST", `${path}/export`)).body.code).toBe("auth.stale");
});

test("play money reaches a new wallet in practice mode", async () => {
  const { rig, signIn } = await startFundsRig();
  const ada = await signIn("ada");
  await ada.call("POST", `/wallets/${(await ada.addWallet("New")).id}/play-money`);
  expect(rig.engine.portfolio.fundsOf(ada.id)).toMatchObject([{ balanceLamports: String(10n * SOL) }]);
});
