import { expect, test } from "vitest";
import { DEFAULT_KEYMAP } from "../../src/commands/keymap/keymap";
import { mergeKeymap } from "../../src/commands/keymap/merge";
import { mergeLayouts } from "../../src/state/layout/saved-layouts";

const layouts = (names: string) => names.split(" ").map((name) => ({ name, saved: "feed" }));

test.each([
  ["both add one", "A B mine", "A B theirs", "A B theirs mine"],
  ["one is deleted here", "B", "A B theirs", "B theirs"],
  ["one is deleted there", "A B mine", "B", "B mine"],
  ["one is renamed here, and keeps its key", "Z B", "A B theirs", "Z B theirs"],
  ["both add one name, in different case", "A B new", "A B NEW", "A B new"],
  ["each deletes the other's last", "A", "B", "A"],
  ["a save that arrived is sent again", "A B mine", "A B mine", "A B mine"],
])("layouts merge when %s", (_, mine, stored, merged) => {
  expect(mergeLayouts({ base: layouts("A B"), mine: layouts(mine), stored: layouts(stored) })).toEqual(layouts(merged));
});

test("a drag in one browser does not undo a save of that layout in another", () => {
  const [mine, stored] = [[{ name: "A", saved: "feed", draft: "chart" }], [{ name: "A", saved: "tokens" }]];
  expect(mergeLayouts({ base: layouts("A"), mine, stored })).toEqual([{ name: "A", saved: "tokens", draft: "chart" }]);
});

test("a merge that would pass nine layouts is refused", () => {
  const eight = "1 2 3 4 5 6 7 8";
  const versions = { base: layouts(eight), mine: layouts(`${eight} a`), stored: layouts(`${eight} b`) };
  expect(() => mergeLayouts(versions)).toThrow("over 9. Delete one.");
});

test("a keymap keeps another browser's keys and lines, and is never merged into a damaged one", () => {
  const line = { key: "alt+1", line: "buy 0.1" };
  const base = { ...DEFAULT_KEYMAP, keys: { restored: ["q"] }, lines: [line] };
  const mine = { ...base, keys: { mine: ["n"] }, lines: [{ ...line, line: "buy 0.3" }] };
  const lines = [
    { key: "alt+1", line: "buy 0.1 w2", walletId: "second" },
    { key: "alt+2", line: "buy 0.2" },
  ];
  expect(mergeKeymap(base, mine, JSON.stringify({ keys: { restored: "q", theirs: "t" }, lines }))).toEqual({
    version: 1,
    keys: { theirs: ["t"], mine: ["n"] },
    lines: [mine.lines[0], lines[1]],
  });
  expect(() => mergeKeymap(base, mine, '{"keys": {')).toThrow("damaged");
});
