import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { CursorList, HOLD_MS } from "../../src/ui/lists/cursor-list";
import { VirtualClock } from "../support/virtual-clock";

const items = (ids: Iterable<string>, price = 1) => Array.from(ids, (id) => ({ id, price }));

function listOf(ids: string) {
  const clock = new VirtualClock();
  const list = new CursorList<{ id: string; price: number }>(({ id }) => id, clock);
  list.replace(items(ids));
  return { list, clock, shown: () => list.ids$.peek().join("") };
}

test("the cursor starts on the first row and stops at both ends", () => {
  const { list } = listOf("abc");
  expect(list.current()).toBeUndefined();
  const visited = [-1, -1, 1, Infinity, 1, -Infinity].map((rows) => (list.move(rows), list.cursor$.peek()));
  expect(visited.join("")).toBe("aabcca");
});

test("rows keep their order while the cursor is in use, and newcomers above them wait", async () => {
  const { list, clock, shown } = listOf("abc");
  list.select("b");
  list.replace(items("xcbaz", 2));
  expect([shown(), list.waiting$.peek(), list.current()]).toEqual(["abcz", 1, { id: "b", price: 2 }]);
  await clock.advance(HOLD_MS - 1);
  list.hold();
  await clock.advance(HOLD_MS - 1);
  expect(shown()).toBe("abcz");
  await clock.advance(1);
  expect([shown(), list.waiting$.peek(), list.cursor$.peek()]).toEqual(["xcbaz", 0, "b"]);
});

test("going up from the first row lets the newcomers in", () => {
  const { list, shown } = listOf("ab");
  list.move(1);
  list.replace(items("yxab"));
  list.select("y");
  expect(list.cursor$.peek()).toBe("a");
  list.move(-1);
  expect([shown(), list.cursor$.peek()]).toEqual(["yxab", "x"]);
});

test("a tick tells only the rows that changed", () => {
  const { list } = listOf("ab");
  const [onA, onB] = [vi.fn(), vi.fn()];
  list.item$("a").onChange(onA);
  list.item$("b").onChange(onB);
  list.replace([...items("a"), ...items("b", 2)]);
  expect([onA.mock.calls, onB.mock.calls]).toEqual([[], [[{ id: "b", price: 2 }]]]);
});

test("whatever arrives, the cursor stays on its item or clears for good", () => {
  const arrival = fc.tuple(fc.shuffledSubarray(Array.from("abcdefgh")), fc.boolean());
  fc.assert(
    fc.property(fc.array(arrival, { minLength: 1 }), (arrivals) => {
      const { list } = listOf("abcd");
      list.select("c");
      let present = true;
      for (const [ids, released] of arrivals) {
        if (released) list.release();
        list.replace(items(ids));
        present &&= ids.includes("c");
        expect(list.current()?.id).toBe(present ? "c" : undefined);
        expect(list.ids$.peek().length + list.waiting$.peek()).toBe(ids.length);
      }
    }),
    { seed: 17 },
  );
});
