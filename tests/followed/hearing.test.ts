import { expect, test } from "vitest";
import { namedAddress } from "../../practice/chain/addresses";
import { crowd } from "../../practice/market/crowd";
import { ensureTokenAccount } from "../../practice/programs/token";
import { parseTransaction } from "../../server/chain/encoding/transaction";
import { walletTradesIn } from "../../server/market/traders/wallet-trades";
import { corpusJson, corpusTest } from "../support/corpus";
import { newKey } from "../support/funds-rig";
import { leaveAllowance } from "../support/market";
import { SOL } from "../support/rig";
import { PATH, startFollowing, WHALE } from "./support";

test("the list is each user's own, bounded, renamed, removed and kept across a restart", async () => {
  const { rig, user, signIn, restart } = await startFollowing();
  const follow = (...wallets: object[]) => user.call("POST", PATH, { wallets });
  await follow({ address: WHALE, alerts: true }, { address: crowd[0], name: " “Ada”\n Lane " });
  const many = Array.from({ length: 199 }, (_, at) => ({ address: namedAddress(`wallet ${at}`) }));
  expect((await follow(...many)).body.error).toBe("You can follow 200 wallets, and you follow 2.");
  const key = newKey().text;
  for (const wrong of [{ address: key }, { address: WHALE, name: key }]) {
    const { status, body } = await follow(wrong);
    expect([status, body.error.includes(key.slice(0, 8))]).toEqual([400, false]);
  }

  const other = await signIn("other");
  expect((await other.call("DELETE", `${PATH}/${WHALE}`)).body).toEqual([]);
  await other.call("POST", PATH, { wallets: [{ address: WHALE }] });
  await restart();
  expect(await user.get(PATH)).toEqual(
    expect.arrayContaining([
      { address: WHALE, name: "Big Whale", alerts: true, blind: null },
      { address: crowd[0], name: "Ada Lane", alerts: false, blind: null },
    ]),
  );
  const subscribed = () => [...rig.node["open"].keys()].filter(({ params }) => JSON.stringify(params).includes(WHALE));
  expect(subscribed()).toHaveLength(1);
  for (const { call } of [user, other]) await call("DELETE", `${PATH}/${WHALE}`);
  await rig.clock.advance(1_000);
  expect(subscribed()).toHaveLength(0);
});

test("a rule copies a buy on each of the six venues, and a sale is heard on each", async () => {
  const { rig, arm, launch, buys, sells } = await startFollowing();
  const mints: string[] = [];
  for (const launchpad of ["pump", "bonk", "believe"]) {
    mints.push(await launch({ launchpad }), await launch({ launchpad }));
    rig.world.drills.graduate({ mint: mints.at(-1)! });
  }
  const rule = await arm('when wallet "big whale" buy 0.1 max 6 mirror');
  for (const mint of mints) {
    buys(mint);
    await rig.clock.advance(1_500);
  }
  expect(await rule.matches()).toMatchObject(
    mints.map((mint) => ({ mint, outcome: "bought", reason: "Big Whale bought it." })),
  );
  for (const mint of mints) sells(mint, 100n);
  await rig.clock.advance(1_900);
  expect(rig.positions()).toEqual([]);
  expect(new Set((await rig.engine.orders.swapsOf(rig.userId, 20)).map(({ venue }) => venue)).size).toBe(6);
  expect(await rule.view()).toMatchObject({ status: "done", mirroring: [] });
});

test("an airdrop, a failed buy and another's buy that mentions the wallet are not buys, and a late one is skipped", async () => {
  const { rig, arm, launch, transfer, buys } = await startFollowing();
  const { chain, floor } = rig.world;
  const mint = await launch();
  const rule = await arm(`when wallet ${WHALE} buy 0.1`);
  const buy = (trader: string, lamports: bigint) =>
    floor.launchpadOf(floor.coins.get(mint)!).buy(chain, mint, trader, lamports);
  transfer(mint, crowd[1]!, WHALE, 1_000_000n);
  floor.ensureFunds(WHALE, 0n);
  expect(chain.perform(WHALE, buy(WHALE, 5n * SOL)).fault).not.toBeNull();
  const mention = ensureTokenAccount(crowd[1]!, WHALE, mint, chain.get(mint)!.owner);
  expect(chain.perform(crowd[1]!, [...buy(crowd[1]!, SOL / 10n), mention]).fault).toBeNull();
  expect(await rule.matches()).toEqual([]);

  rig.node.garble = (result, { method }) =>
    method === "logsSubscribe" ? { ...result, context: { slot: chain.slot - 100 } } : result;
  buys(mint);
  expect(await rule.matches()).toMatchObject([{ mint, outcome: "skipped", reason: expect.stringContaining("late") }]);
});

test("a transaction that the node will not give is logged, and a name must fit one other wallet", async () => {
  const { rig, user, arm, launch, buys } = await startFollowing();
  const mint = await launch({ launchpad: "bonk" });
  const rule = await arm('when wallet "Big Whale" buy 0.1');
  rig.node.intercept = (method, _, answer) => (method === "getTransaction" ? null : answer());
  buys(mint);
  expect(await rule.matches(3_000)).toMatchObject([{ mint: null, reason: expect.stringContaining("may have been") }]);

  await user.call("POST", PATH, { wallets: [{ address: crowd[0], name: "big whale" }] });
  await expect(arm('when wallet "Big Whale" buy 1')).rejects.toThrow("Several followed wallets");
  await expect(arm("when wallet nobody buy 1")).rejects.toThrow('"nobody": You follow no such wallet.');
  await expect(arm(`when wallet ${rig.wallet.address} buy 1 mirror`)).rejects.toThrow("the wallet that it buys from");
});

test("alerts come once for a coin and side, and pause after five", async () => {
  const { rig, launch, buys, sells, notices } = await startFollowing({ alerts: true });
  for (const symbol of ["A", "B", "C"]) {
    const mint = await launch({ symbol });
    buys(mint);
    buys(mint);
    sells(mint, 50n);
    await rig.clock.advance(400);
  }
  expect(notices.filter(({ kind }) => kind === "alert")).toMatchObject([
    { title: "Big Whale bought A", body: "It paid 1 SOL." },
    { title: "Big Whale sold A", body: expect.stringMatching(/^It sold 50% of its holding for [\d.]+ SOL\.$/) },
    { title: "Big Whale bought B" },
    { title: "Big Whale sold B" },
    { title: "Big Whale bought C", body: expect.stringContaining("pause") },
  ]);
});

test("a flooding wallet is cut off with a notice, and a low budget blinds a rule", async () => {
  const { rig, user, arm, notices } = await startFollowing();
  const rule = await arm(`when wallet ${WHALE} buy 0.1`);
  const [{ onResult }] = [...rig.node["open"].keys()].filter(({ params }) => JSON.stringify(params).includes(WHALE));
  for (let serial = 0; serial < 2_000; serial++)
    onResult({ context: { slot: 1 }, value: { signature: `s${serial}`, err: null, logs: ["Log truncated"] } });
  await rig.clock.advance(1_000);
  expect(new Set(rig.node.callsOf("getTransaction").map(({ params }) => params[0])).size).toBeLessThan(100);
  expect([...rig.node["open"].keys()].map((one) => one.onResult)).not.toContain(onResult);
  expect(notices).toMatchObject([{ kind: "warning", title: "A followed wallet is cut off: Big Whale" }]);
  expect((await rule.view()).blind).toContain("cut off");

  await leaveAllowance(rig, 0.02);
  expect(await user.get(PATH)).toMatchObject([{ blind: "The node budget has given up followed wallets." }]);
});

corpusTest("on mainnet, a trade is its signer's, also through a router, and never a mere recipient's", () => {
  let routed = 0;
  for (const [file, { feePayer, failed, actions }] of Object.entries(
    corpusJson("transactions/expected.json").transactions,
  )) {
    if (file.startsWith("ammv4")) continue;
    const saved = corpusJson("transactions", file);
    const transaction = parseTransaction(saved.result ?? saved);
    const trades = walletTradesIn(transaction, feePayer);
    if (failed) expect(trades, file).toEqual([]);
    for (const { mint, side } of trades) {
      const action = actions.find((one) => one.mint === mint && one.side === side);
      expect(action, file).toBeDefined();
      if (action.trader === feePayer) continue;
      routed++;
      expect(walletTradesIn({ ...transaction, signers: [WHALE] }, feePayer), file).toEqual([]);
    }
  }
  expect(routed).toBeGreaterThan(0);
});
