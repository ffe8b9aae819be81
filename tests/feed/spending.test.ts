import { expect, test } from "vitest";
import { DAY_MS } from "../../server/base/durations";
import { writeNote } from "../../server/posts/sources/source-notes";
import { Spending } from "../../server/posts/sources/spending";
import { openDatabase } from "../../server/store/database";
import { strictLog } from "../support/strict-log";
import { VirtualClock } from "../support/virtual-clock";

test.each(["{", "{}"])("a day's spending that is stored as %s counts as the cap, for that day only", async (note) => {
  const needs = { db: await openDatabase(":memory:"), clock: new VirtualClock(), log: strictLog() };
  await writeNote(needs.db, "spending", note);
  expect((await Spending.load(5, needs)).isCapped).toBe(true);
  await needs.clock.advance(DAY_MS);
  expect((await Spending.load(5, needs)).report().spentUsd).toBe(0);
});
