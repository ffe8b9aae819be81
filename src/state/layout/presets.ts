import type { Axis, LayoutNode, Split } from "./tree";

const along =
  (direction: Axis) =>
  (...shares: [LayoutNode, number][]): Split => ({
    direction,
    children: shares.map(([node, size]) => ({ node, size })),
  });
const row = along("horizontal");
const column = along("vertical");

/** On 2560×1440, less a browser's bars, "1440p" has room for 30 coins and 12 positions. */
export const PRESETS = {
  Laptop: row(
    [column(["feed", 70], ["automations", 30]), 23],
    [column(["tokens", 74], ["orders", 26]), 40],
    [column(["chart", 47], ["positions", 53]), 37],
  ),
  "1440p": row(
    [column(["feed", 62], ["developer", 38]), 19],
    [column(["tokens", 77], [row(["orders", 50], ["automations", 50]), 23]), 47],
    [column(["chart", 58], ["positions", 42]), 34],
  ),
  Ultrawide: row(
    ["feed", 15],
    ["tokens", 38],
    [column(["chart", 58], ["positions", 42]), 30],
    [column(["developer", 50], ["orders", 25], ["automations", 25]), 17],
  ),
};

export function presetFor(width: number, height: number): keyof typeof PRESETS {
  if (width >= 3_000 || (width >= 2_400 && width / height > 2.2)) return "Ultrawide";
  return width >= 1_900 ? "1440p" : "Laptop";
}
