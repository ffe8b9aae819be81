import { style } from "@vanilla-extract/css";
import { color, radius, size } from "../../ui/styles/theme.css";

export const grid = style({
  display: "grid",
  gridAutoFlow: "column",
  gridAutoColumns: "minmax(0, 1fr)",
  gridAutoRows: 120,
  flexShrink: 0,
  gap: 2,
  maxWidth: 440,
  overflow: "hidden",
  borderRadius: radius.medium,
});
export const largeGrid = style([
  grid,
  {
    gridAutoFlow: "row",
    gridTemplateColumns: "repeat(auto-fit, minmax(45%, 1fr))",
    gridAutoRows: 220,
    maxWidth: "none",
  },
]);

export const tile = style({
  position: "relative",
  display: "grid",
  placeItems: "center",
  background: color.raised,
  color: color.muted,
  ":focus-visible": { outlineOffset: -2 },
  selectors: { [`${largeGrid} &:last-child:nth-child(3)`]: { gridColumn: "1 / -1" } },
});
export const fill = style({ position: "absolute", inset: 0, width: "100%", height: "100%", objectFit: "cover" });
export const player = style([fill, { objectFit: "contain", background: color.canvas }]);

export const play = style({
  position: "absolute",
  display: "grid",
  placeItems: "center",
  width: 38,
  height: 38,
  border: "none",
  borderRadius: "50%",
  background: color.accentFill,
  color: color.onAccent,
  cursor: "pointer",
});
export const watch = style({
  position: "absolute",
  top: 6,
  right: 6,
  padding: "2px 8px",
  borderRadius: radius.small,
  background: color.surface,
  color: color.text,
  fontSize: size.tiny,
  fontWeight: 500,
  ":hover": { textDecoration: "underline" },
});
