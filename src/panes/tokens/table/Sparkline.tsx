import type { ReactNode } from "react";
import { SPARKLINE } from "../../../../protocol/market/recent";
import { compactUsd } from "../../../ui/display/format";
import { classes } from "../../../ui/styles/classes";
import { muted, tone } from "../../../ui/styles/text.css";
import { sparkline } from "./cells.css";

export const SPARKLINE_WIDTH = 56;
const HEIGHT = 18;
const STEP = (SPARKLINE_WIDTH - 2) / (SPARKLINE.seconds / SPARKLINE.stepSeconds);
/** The height stands for at least this share of the price, so that a small move looks small. */
const LEAST_RANGE = 0.1;

/** All lines have one time scale and end at the right edge, so a young coin's is short. */
export function Sparkline({ marketCaps }: { marketCaps: readonly number[] }): ReactNode {
  const high = Math.max(...marketCaps);
  const low = Math.min(...marketCaps);
  const scale = (HEIGHT - 2) / (Math.max(high - low, high * LEAST_RANGE) || 1);
  const points = marketCaps.map((marketCap, at) => {
    const x = SPARKLINE_WIDTH - 1 - (marketCaps.length - 1 - at) * STEP;
    const y = HEIGHT / 2 - (marketCap - (high + low) / 2) * scale;
    return `${x},${y.toFixed(1)}`;
  });
  const first = marketCaps[0] ?? 0;
  const last = marketCaps.at(-1) ?? 0;
  return (
    <svg
      className={classes(sparkline, last === first ? muted : tone[last > first ? "gain" : "loss"])}
      width={SPARKLINE_WIDTH}
      height={HEIGHT}
      role="img"
      aria-label={`From ${compactUsd(first)} to ${compactUsd(last)}`}
    >
      <polyline points={points.join(" ")} />
    </svg>
  );
}
