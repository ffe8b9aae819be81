import { style, styleVariants } from "@vanilla-extract/css";
import { color, radius, size } from "../../../ui/styles/theme.css";
import { tool } from "../CoinControls.css";

const IN_USE = '[role="row"]:is(:hover, [aria-selected="true"])';

/** One line high. A name with room for only a letter or two wraps out of sight. */
export const names = style({
  display: "flex",
  flexWrap: "wrap",
  alignItems: "baseline",
  flex: 1,
  columnGap: 5,
  minWidth: 0,
  height: 18,
  overflow: "clip",
  lineHeight: "18px",
});
export const symbol = style({ maxWidth: "100%", fontWeight: 600 });
export const name = style({ flex: "1 1 36px", color: color.muted, fontSize: size.tiny });

/** Shown for the mouse, and for a coin that is watched. The keys work without it. */
export const rowTool = style([
  tool,
  { selectors: { '[role="row"]:not(:hover) &:not([aria-pressed="true"])': { display: "none" } } },
]);

export const buy = style({
  selectors: {
    "&&": { width: "100%", height: 20, padding: 0, gap: 2, borderRadius: radius.small, fontSize: size.tiny },
    [`${IN_USE} &&`]: { borderColor: color.accent, color: color.accent },
    '[data-focused="true"] [aria-selected="true"] &&': {
      borderColor: "transparent",
      background: color.accentFill,
      color: color.onAccent,
    },
  },
});

/** Weight and a box tell the two levels apart without their colours. */
export const level = styleVariants({
  medium: { color: color.notice, fontWeight: 600 },
  high: { padding: "0 2px", borderRadius: 3, background: color.lossWash, color: color.loss, fontWeight: 600 },
});

export const icons = style({ display: "flex", alignItems: "center", gap: 3 });
export const mark = style({ display: "flex", alignItems: "center", height: 17, fontSize: size.tiny });
export const webLink = style({
  display: "flex",
  justifyContent: "center",
  width: 15,
  color: color.muted,
  fontSize: size.tiny,
  fontWeight: 600,
  ":hover": { color: color.accent },
});

export const sparkline = style({ fill: "none", stroke: "currentColor", strokeWidth: 1.25, strokeLinejoin: "round" });

export const track = style({ width: 22, height: 4, overflow: "clip", borderRadius: 2, background: color.border });
export const progress = style({ display: "block", height: "100%", background: color.accent, transformOrigin: "left" });
export const curvePercent = style({ width: 28, textAlign: "right" });
