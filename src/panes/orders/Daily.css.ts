import { style, styleVariants } from "@vanilla-extract/css";
import { color, size } from "../../ui/styles/theme.css";

const WIDE = "(min-width: 860px)";

export const daily = style({
  display: "flex",
  flexDirection: "column",
  flex: 1,
  minHeight: 0,
  "@container": { [WIDE]: { flexDirection: "row" } },
});
export const figure = style({
  display: "grid",
  gridTemplate: "auto minmax(0, 1fr) auto / auto minmax(0, 1fr)",
  flex: "3 1 0",
  gap: "3px 8px",
  minWidth: 0,
  minHeight: 96,
  maxHeight: 480,
  padding: "6px 14px",
  color: color.muted,
  fontSize: size.tiny,
});
export const caption = style({ gridColumn: "1 / -1", display: "flex", flexWrap: "wrap", gap: "0 10px" });
export const scale = style({
  display: "flex",
  flexDirection: "column",
  justifyContent: "space-between",
  textAlign: "right",
  lineHeight: 1,
});
export const dates = style({ gridColumn: 2, display: "flex", justifyContent: "space-between" });
export const plot = style({ width: "100%", height: "100%", overflow: "visible" });
export const bar = styleVariants({ gain: { fill: color.gain }, loss: { fill: color.loss }, plain: {} });
export const column = style({ fill: "transparent", selectors: { '&[data-selected="true"]': { fill: color.border } } });
export const zero = style({ stroke: color.borderStrong, vectorEffect: "non-scaling-stroke" });
export const total = style({
  fill: "none",
  stroke: color.accent,
  strokeWidth: 1.5,
  vectorEffect: "non-scaling-stroke",
});
export const totalKey = style({ color: color.accent });

export const table = style({
  display: "flex",
  flexDirection: "column",
  flex: "2 1 0",
  minWidth: 0,
  minHeight: 0,
  borderTop: `1px solid ${color.border}`,
  "@container": { [WIDE]: { borderTop: "none", borderLeft: `1px solid ${color.border}` } },
});
export const day = style({
  display: "grid",
  gridTemplateColumns: "64px minmax(0, 1fr) auto 92px",
  gap: 8,
  padding: "5px 14px",
  fontSize: size.small,
  whiteSpace: "nowrap",
});
export const right = style({ textAlign: "right" });
