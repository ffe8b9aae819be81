import { expect, test } from "vitest";
import { INBOX_CAPACITY } from "../../protocol/notifications/inbox";
import { noticeOfOrder } from "../../server/notifications/inbox/order-notice";
import { stop } from "../automation/levels";
import { SOL, startRig } from "../support/rig";
import { startStack } from "../support/stack";

const warning = (userId: string, id: string) => ({ userId, id, kind: "warning", title: id, body: "Careful." }) as const;

test("fills and failures are filed once each, and outlive a restart", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  const bought = await rig.buy(mint, SOL / 10n, { tradeId: "same" });
  await rig.buy(mint, SOL / 10n, { tradeId: "same" });
  const refused = await rig.buy(mint, 9_000n * SOL);
  await rig.sell(mint, 100);
  await rig.clock.advance(10_000);
  await rig.restart();

  const entries = await rig.engine.inbox.list(rig.userId);
  expect(entries).toMatchObject([
    { kind: "fill", title: "Sold PEPE", mint, read: true },
    {
      kind: "failure",
      read: false,
      title: expect.stringMatching(/^Buy of .+ refused$/),
      body: expect.stringContaining(refused.error!),
    },
    {
      kind: "fill",
      title: "Bought PEPE",
      body: expect.stringMatching(/^\d\.\d\dm tokens for 0\.1000 SOL at \$\d+\.\dk MC in [\w ]+\.$/),
    },
  ]);

  const failedExit = { ...bought, side: "sell", status: "failed", error: "The price moved", origin: "exit" } as const;
  expect(noticeOfOrder(rig.userId, { ...failedExit, reason: "Stop-loss at -20%" })).toMatchObject({
    title: "Exit did not fill: PEPE",
    body: expect.stringMatching(
      /^The price moved\. The network fee of [\d.]+ SOL was spent\. Stop-loss at -20%\. It stays armed\.$/,
    ),
  });
});

test("only a fill that was placed by hand is read, and only a stop's sale sounds as a stop", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  const pushed = [];
  rig.engine.inbox.added.listen(({ entry }) => pushed.push([entry.kind, entry.read, entry.isStop ?? false]));
  const bought = await rig.buy(mint, SOL / 10n, {
    exits: { ...stop(20), tp1_trigger_percentage: 20, tp1_sell_percentage: 50 },
  });
  for (const percent of [30, -45]) {
    rig.world.drills.move({ mint, percent });
    await rig.clock.advance(2_000);
  }
  expect(pushed).toEqual([
    ["fill", true, false],
    ["exit", false, false],
    ["exit", false, true],
  ]);
  expect(await rig.engine.inbox.unread(rig.userId)).toBe(2);
  for (const origin of ["apiKey", "resting", "panic"] as const)
    expect(noticeOfOrder(rig.userId, { ...bought, origin })!.read, origin).toBeFalsy();
});

test("a fill whose message a crash swallowed is filed at the next start", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  await rig.buy(mint);
  const { tradeId } = await rig.sell(mint, 100);
  await rig.restart(
    async () => void (await rig.db.deleteFrom("messages").where("id", "=", `order:${tradeId}`).execute()),
  );
  await rig.clock.advance(100);
  expect(await rig.engine.inbox.list(rig.userId)).toMatchObject([{ title: "Sold PEPE" }, { title: "Bought PEPE" }]);
});

test("only the newest are kept, in the order that they came", async () => {
  const { engine, userId } = await startRig();
  for (let n = 1; n <= INBOX_CAPACITY + 3; n++) engine.notices.emit(warning(userId, `w${n}`));
  const entries = await engine.inbox.list(userId);
  expect([entries[0]?.id, entries.at(-1)?.id]).toEqual([`w${INBOX_CAPACITY + 3}`, "w4"]);
  expect(await engine.inbox.unread(userId)).toBe(INBOX_CAPACITY);
});

test("the count is pushed, a repeat stays read, and users see only their own", async () => {
  const { engine, signIn } = await startStack();
  const [ann, bob] = [await signIn("ann"), await signIn("bob")];
  const [annSocket, bobSocket] = [await ann.socket(), await bob.socket()];
  expect(await annSocket.next("unread")).toEqual({ count: 0 });

  for (const id of ["a", "b", "a"]) engine.notices.emit(warning(ann.userId, id));
  await annSocket.next("unread", ({ count }) => count === 2);
  engine.notices.emit({ ...warning(bob.userId, "a"), title: "For Bob" });
  expect(await bobSocket.next("new_message")).toMatchObject({ title: "For Bob" });
  expect((await bob.call("POST", "/messages/read", { ids: ["a", "b"] })).body).toEqual({ count: 0 });
  expect(await bob.get("/messages")).toMatchObject([{ title: "For Bob", read: true }]);

  expect((await ann.call("POST", "/messages/read", { ids: [] })).body).toEqual({ count: 2 });
  expect((await ann.call("POST", "/messages/read", { ids: ["a", "gone"] })).body).toEqual({ count: 1 });
  engine.notices.emit(warning(ann.userId, "a"));
  expect(await ann.get("/messages")).toMatchObject([
    { id: "b", read: false },
    { id: "a", read: true },
  ]);
  expect((await ann.call("POST", "/messages/read", { id: "b" })).status).toBe(400);
  expect((await ann.call("POST", "/messages/read", {})).body).toEqual({ count: 0 });
  await annSocket.next("unread", ({ count }) => count === 0);
  expect(annSocket.messages.filter(({ type }) => type === "new_message")).toHaveLength(2);
});
