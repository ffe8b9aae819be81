import { expect, test } from "vitest";
import { paneIds } from "../../src/panes";
import {
  nameFault,
  PRESET_LAYOUTS,
  readLayouts,
  savedAs,
  type LayoutList,
  toDocument,
  withPresets,
} from "../../src/state/layout/saved-layouts";

const stored = (...layouts: unknown[]) => JSON.stringify({ version: 1, layouts });
const row = (...children: [unknown, unknown][]) => ({
  direction: "horizontal",
  children: children.map(([node, size]) => ({ node, size })),
});

test.each([
  ["cut short", JSON.stringify(toDocument(PRESET_LAYOUTS)).slice(0, 90)],
  ["empty", ""],
  ["from a later version", JSON.stringify({ version: 2, layouts: PRESET_LAYOUTS })],
  ["without layouts", stored()],
  ["with an unknown pane", stored({ name: "A", saved: "news" })],
  ["with a pane twice", stored({ name: "A", saved: row(["feed", 50], ["feed", 50]) })],
  ["with a share of nothing", stored({ name: "A", saved: row(["feed", 0], ["chart", 100]) })],
  ["with an empty split", stored({ name: "A", saved: "feed", draft: row() })],
  ["with a share in words", stored({ name: "A", saved: row(["feed", "50"], ["chart", 50]) })],
  ["with a split of no direction", stored({ name: "A", saved: { ...row(["feed", 1]), direction: "up" } })],
  ["with a null for a layout", stored({ name: "A", saved: null })],
  ["with a number for a name", stored({ name: 1, saved: "feed" })],
  ["with one name twice", stored({ name: "A", saved: "feed" }, { name: "a ", saved: "chart" })],
])("a document that is %s is damaged", (_, text) => {
  expect(readLayouts(text, paneIds)).toBeNull();
});

test("a byte order mark, a needless split and shares in any scale read as the clean form", () => {
  const text = `\uFEFF${stored({ name: "A", saved: row([row(["feed", 7]), 1], ["chart", 3]) })}\r\n`;
  expect(readLayouts(text, paneIds)).toEqual([{ name: "A", saved: row(["feed", 25], ["chart", 75]) }]);
});

test("a name is refused with its cause", () => {
  const full: LayoutList = Array.from({ length: 9 }, (_, at) => ({ name: `L${at}`, saved: "feed" }));
  expect(nameFault(full, "L0", "  ", "save")).toBe("Enter a name.");
  expect(nameFault(full, "L0", "x".repeat(25), "rename")).toMatch(/at most 24/);
  expect(nameFault(full, "L0", " l1 ", "save")).toBe("You already have a layout called L1.");
  expect(nameFault(full, "L0", "New", "save")).toMatch(/keep 9 layouts/);
  expect(nameFault(full, "L0", "New", "rename")).toBeUndefined();
  expect(nameFault(full, "L0", "l0", "save")).toBeUndefined();
});

test("saving under a new name leaves the original as it was saved", () => {
  const layouts: LayoutList = [{ name: "A", saved: "feed", draft: "chart" }];
  expect(savedAs(layouts, "A", "A", "chart")).toEqual([{ name: "A", saved: "chart" }]);
  expect(savedAs(layouts, "A", "B", "chart")).toEqual([
    { name: "A", saved: "feed" },
    { name: "B", saved: "chart" },
  ]);
});

test("restoring the presets keeps the user's own layouts on their keys", () => {
  const mine = { name: "Mine", saved: "chart" } as const;
  expect(withPresets([mine, { name: "Laptop", saved: "feed" }])).toEqual([mine, ...PRESET_LAYOUTS]);
});
