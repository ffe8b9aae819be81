import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Backups } from "../../server/store/backups";
import { copyOf, openDatabase } from "../../server/store/database";
import { restoreDatabase } from "../../server/store/restore";
import { sql } from "kysely";
import { unreachable } from "../support/in-process-node";
import { SOL } from "../support/rig";
import { tempFolder } from "../support/temp-folder";
import { guarded, stop } from "./guarded";

/** A position under a stop of 20%, and ways to go back to a moment of it. */
async function restorable() {
  const scene = await guarded(stop(20));
  const { rig } = scene;
  const folder = tempFolder();
  onTestFinished(folder.remove);
  const path = join(folder.path, "mintwire.db");
  async function startOnCopy(thenMs = 5_000) {
    await rig.restart(undefined, await openDatabase(path));
    await rig.clock.advance(thenMs);
  }
  return {
    ...scene,
    warnings: async () =>
      (await rig.db.selectFrom("messages").selectAll().execute()).filter(({ title }) => title.includes("restore")),
    async backUp(how = "by the command") {
      if (how === "by hand") {
        const backup = await new Backups(folder.path).make("manual", 0, copyOf(rig.db));
        return async () => (copyFileSync(backup, path), startOnCopy());
      }
      // Unmarked, as an earlier release's backups are.
      const backup = join(folder.path, "backup.db");
      await sql`vacuum into ${backup}`.execute(rig.db);
      return async (thenMs?: number) => (await restoreDatabase(backup, path, 0), startOnCopy(thenMs));
    },
    async sellAndBuyLower() {
      await rig.sell(scene.mint, 100);
      await scene.move(-35);
      await rig.buy(scene.mint, SOL, { exits: {} });
      return scene.held();
    },
  };
}

const onSqlite = test.skipIf(process.env.TEST_POSTGRES_URL);

onSqlite.each(["by the command", "by hand"])(
  "restored %s, a position that has traded since has no exits until they are confirmed",
  async (how) => {
    const { rig, backUp, sellAndBuyLower, held, move, protection, state, warnings } = await restorable();
    const restore = await backUp(how);
    const tokens = await sellAndBuyLower();
    await restore();
    await rig.restart();
    await rig.clock.advance(3_000);
    expect(held()).toBe(tokens);
    const { positionId, ...shown } = await protection();
    expect(shown).toMatchObject({ state: "unprotected", unconfirmed: true, levels: [], chosenLevels: [{ id: "sl" }] });
    expect(await warnings()).toMatchObject([{ body: shown.warning }]);
    expect((await state()).realisedTodayLamports).toBe("0");

    const override = { source: "wallet" } as const;
    expect(await rig.engine.consequences.of(rig.userId, { type: "exits", positionId, override })).toMatchObject([
      { armed: [{ id: "sl" }], sale: null, guardedPercent: 100 },
    ]);
    await rig.engine.exits.override(rig.userId, positionId, override);
    await rig.restart();
    await move(-15, 3_000);
    expect(await protection()).toMatchObject({ state: "protected", unconfirmed: false });
    await move(-10);
    expect(held()).toBe(0n);
  },
);

onSqlite("a sale of such a position books no loss", async () => {
  const { rig, mint, backUp, sellAndBuyLower, held } = await restorable();
  const restore = await backUp();
  await sellAndBuyLower();
  await restore();
  expect(await rig.sell(mint, 100)).toMatchObject({ fill: { realisedLamports: "0" } });
  expect(held()).toBe(0n);
});

const noAnswer = () => Promise.reject(unreachable());

onSqlite.each([
  ["is late", noAnswer, 5_000],
  ["is late, and the sale comes at once", noAnswer, 0],
  ["is missing", () => [], 5_000],
])("nor does it while the history %s", async (_, history, thenMs) => {
  const { rig, mint, backUp, sellAndBuyLower } = await restorable();
  const restore = await backUp();
  await sellAndBuyLower();
  rig.node.intercept = (method, _, answer) => (method === "getSignaturesForAddress" ? history() : answer());
  await restore(thenMs);
  expect(await rig.sell(mint, 50)).toMatchObject({ fill: { realisedLamports: "0" } });
});

onSqlite("an untouched position that is sold before its history is read books its true loss", async () => {
  const { rig, mint, backUp, move } = await restorable();
  const restore = await backUp();
  rig.node.intercept = (method, _, answer) => (method === "getSignaturesForAddress" ? noAnswer() : answer());
  await restore();
  await move(-35);
  for (const percent of [50, 100])
    expect(BigInt((await rig.sell(mint, percent)).fill!.realisedLamports)).toBeLessThan(-SOL / 10n);
});

onSqlite("a panic in the backup does not sell what was bought since, and a new one does", async () => {
  const { rig, backUp, sellAndBuyLower, held } = await restorable();
  await rig.db.insertInto("halts").values({ user_id: rig.userId, halted_at: rig.positions()[0]!.openedAt }).execute();
  const restore = await backUp();
  const tokens = await sellAndBuyLower();
  await restore();
  expect(held()).toBe(tokens);
  await rig.engine.halts.halt(rig.userId);
  await rig.clock.advance(3_000);
  expect(held()).toBe(0n);
});

onSqlite("an untouched position gets its exits back once the node answers, and resting orders end", async () => {
  const { rig, mint, backUp, held, move, protection, state } = await restorable();
  const order = { id: "r", side: "sell", tokenAddress: mint, amount: 100, marketCapUsd: 1e9 } as const;
  await rig.engine.resting.place(rig.userId, { ...order, expiresInSeconds: 600 });
  const restore = await backUp("by hand");
  rig.node.intercept = (method, _, answer) =>
    method === "getSignaturesForAddress" ? Promise.reject(unreachable()) : answer();
  await restore();
  expect(await protection()).toMatchObject({ unconfirmed: true, warning: expect.stringContaining("exits wait") });
  expect((await state()).resting).toMatchObject([{ status: "cancelled" }]);
  rig.node.intercept = (_method, _, answer) => answer();
  await rig.clock.advance(30_000);
  expect(await protection()).toMatchObject({ state: "protected" });
  await move(-30);
  expect(held()).toBe(0n);
});

onSqlite("where the node has no history, the owner is asked, and the cost is kept", async () => {
  const { rig, backUp, protection, warnings } = await restorable();
  const { costLamports } = rig.positions()[0]!;
  const restore = await backUp();
  rig.node.intercept = (method, _, answer) => (method === "getSignaturesForAddress" ? [] : answer());
  await restore();
  expect(await protection()).toMatchObject({ unconfirmed: true });
  expect(await warnings()).toMatchObject([{ body: expect.stringContaining("cannot show") }]);
  expect(rig.positions()).toMatchObject([{ costLamports }]);
});
