import type { Axis, LayoutNode, Split } from "./tree";

const along =
  (direction: Axis) =>
  (...shares: [LayoutNode, number][]): Split => ({
    direction,
    children: shares.map(([node, size]) => ({ node, size })),
  });
const row = along("horizontal");
const column = along("vertical");

export const PRESETS = {
  Laptop: row(
    [column(["feed", 70], ["automations", 30]), 30],
    [column(["tokens", 70], ["orders", 30]), 33],
    [column(["chart", 44], ["positions", 56]), 37],
  ),
  "1440p": row(
    ["feed", 25],
    [column(["tokens", 68], ["automations", 32]), 31],
    [column(["chart", 42], ["positions", 36], ["orders", 22]), 44],
  ),
  Ultrawide: row(
    ["feed", 18],
    ["tokens", 20],
    [column(["chart", 66], ["orders", 34]), 38],
    [column(["positions", 60], ["automations", 40]), 24],
  ),
};

export function presetFor(width: number, height: number): keyof typeof PRESETS {
  if (width >= 3_000 || (width >= 2_400 && width / height > 2.2)) return "Ultrawide";
  return width >= 1_900 ? "1440p" : "Laptop";
}
