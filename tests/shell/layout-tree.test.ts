import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { paneIds } from "../../src/panes";
import { presetFor, PRESETS } from "../../src/state/layout/presets";
import { readLayouts, toDocument } from "../../src/state/layout/saved-layouts";
import {
  dockPane,
  type LayoutNode,
  movePane,
  panesIn,
  placePane,
  removePane,
  resizePane,
  splitOf,
  swapPanes,
} from "../../src/state/layout/tree";

const SEEDED = { seed: 5, numRuns: 300 };
const pane = fc.constantFrom(...paneIds);
const side = fc.constantFrom("left", "right", "up", "down");
const axis = fc.constantFrom("horizontal", "vertical");
const edit = fc.oneof(
  fc.tuple(pane, pane, side).map((args) => (root: LayoutNode) => placePane(root, ...args)),
  fc.tuple(pane, side).map((args) => (root: LayoutNode) => dockPane(root, ...args)),
  fc.tuple(pane, pane).map((args) => (root: LayoutNode) => swapPanes(root, ...args)),
  fc.tuple(pane, side, pane).map((args) => (root: LayoutNode) => movePane(root, ...args)),
  fc
    .tuple(pane, axis, fc.integer({ min: -120, max: 120 }))
    .map((args) => (root: LayoutNode) => resizePane(root, ...args)),
  pane.map((id) => (root: LayoutNode) => removePane(root, id)),
);
const layout = fc
  .tuple(fc.constantFrom<LayoutNode>(...Object.values(PRESETS), "feed"), fc.array(edit, { maxLength: 30, size: "max" }))
  .map(([start, edits]) => edits.reduce((root, apply) => apply(root), start));

const sorted = (root: LayoutNode) => panesIn(root).sort();
const drawn = (node: LayoutNode): string =>
  typeof node === "string"
    ? node
    : `(${node.children.map((child) => `${drawn(child.node)} ${Math.round(child.size)}`).join(node.direction === "horizontal" ? " | " : " / ")})`;

function expectTidy(node: LayoutNode, parent?: string) {
  if (typeof node === "string") return;
  expect(node.direction).not.toBe(parent);
  expect(node.children.length).toBeGreaterThan(1);
  expect(node.children.reduce((total, { size }) => total + size, 0)).toBeCloseTo(100);
  for (const child of node.children) {
    expect(child.size).toBeGreaterThan(0);
    expectTidy(child.node, node.direction);
  }
}

describe("after any run of edits", () => {
  test("the layout is tidy, shows no pane twice, and is read back as it was stored", () => {
    fc.assert(
      fc.property(layout, (saved) => {
        expectTidy(saved);
        expect(new Set(panesIn(saved)).size).toBe(panesIn(saved).length);
        const layouts = [{ name: "Mine", saved }];
        expect(readLayouts(JSON.stringify(toDocument(layouts)), paneIds)).toEqual(layouts);
      }),
      SEEDED,
    );
  });

  test("closing removes that pane alone, and never the last", () => {
    fc.assert(
      fc.property(layout, pane, (root, id) => {
        expect(panesIn(removePane(root, id))).toEqual(root === id ? [id] : panesIn(root).filter((each) => each !== id));
      }),
      SEEDED,
    );
  });

  test("moving and resizing lose no pane, and a second swap undoes the first", () => {
    fc.assert(
      fc.property(layout, fc.nat(), fc.nat(), side, axis, (root, first, second, towards, along) => {
        const panes = panesIn(root);
        const [a = "feed", b = "feed"] = [first, second].map((at) => panes[at % panes.length]);
        for (const next of [
          placePane(root, a, b, towards),
          movePane(root, a, towards, b),
          movePane(root, a, towards, undefined),
          resizePane(root, a, along, 4),
        ])
          expect(sorted(next)).toEqual(sorted(root));
        expect(swapPanes(swapPanes(root, a, b), a, b)).toEqual(root);
      }),
      SEEDED,
    );
  });
});

describe("one edit", () => {
  const pair = splitOf("horizontal", [
    { node: "feed", size: 40 },
    { node: "tokens", size: 60 },
  ]);
  const stacked = placePane(pair, "chart", "tokens", "down");

  test.each([
    [placePane(pair, "chart", "tokens", "left"), "(feed 40 | chart 30 | tokens 30)"],
    [stacked, "(feed 40 | (tokens 50 / chart 50) 60)"],
    [removePane(stacked, "tokens"), "(feed 40 | chart 60)"],
    [movePane(stacked, "chart", "up", "tokens"), "(feed 40 | (chart 50 / tokens 50) 60)"],
    [movePane(stacked, "chart", "left", "feed"), "((feed 50 / chart 50) 40 | tokens 60)"],
    [movePane(stacked, "chart", "right", undefined), "(feed 30 | tokens 45 | chart 25)"],
    [resizePane(stacked, "chart", "horizontal", 4), "(feed 36 | (tokens 50 / chart 50) 64)"],
    [resizePane(pair, "feed", "horizontal", 500), "(feed 90 | tokens 10)"],
    [resizePane(pair, "feed", "horizontal", -500), "(feed 10 | tokens 90)"],
    [resizePane(pair, "feed", "vertical", 4), "(feed 40 | tokens 60)"],
  ])("gives drawing %#", (root, drawing) => {
    expect(drawn(root)).toBe(drawing);
  });
});

test("every preset shows the six trading panes, the large ones Developer too, and the screen picks one", () => {
  for (const [name, preset] of Object.entries(PRESETS)) {
    const developer = name === "Laptop" ? [] : ["developer"];
    expectTidy(preset);
    expect(sorted(preset)).toEqual(["automations", "chart", ...developer, "feed", "orders", "positions", "tokens"]);
  }
  expect([presetFor(1366, 768), presetFor(2560, 1440), presetFor(2560, 1080), presetFor(3440, 1440)]).toEqual([
    "Laptop",
    "1440p",
    "Ultrawide",
    "Ultrawide",
  ]);
});
