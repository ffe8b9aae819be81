import { expect, test } from "vitest";
import { Trickle } from "../../server/base/trickle";
import { VirtualClock } from "../support/virtual-clock";

test("slow work is spread over turns, in order, and an item that is taken back is left out", async () => {
  const clock = new VirtualClock();
  const done = [];
  const trickle = new Trickle(clock, (item) => {
    done.push(item);
    clock.jump(2);
    if (item === "a") clock.after(0, () => done.push("urgent"));
  });
  for (const item of ["a", "b", "c"]) trickle.add(item);
  trickle.delete("b");
  await clock.advance(100);
  trickle.add("d");
  await clock.advance(100);
  expect(done).toEqual(["a", "urgent", "c", "d"]);
});

test("time that work spends after an await counts towards its turn", async () => {
  const clock = new VirtualClock();
  const done = [];
  const trickle = new Trickle(clock, async (item) => {
    await Promise.resolve();
    clock.jump(2);
    done.push(item);
    clock.after(0, () => done.push("urgent"));
  });
  for (const item of ["a", "b"]) trickle.add(item);
  await clock.advance(100);
  expect(done).toEqual(["a", "urgent", "b", "urgent"]);
});
