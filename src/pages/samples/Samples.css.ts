import { style } from "@vanilla-extract/css";
import { color, radius, size } from "../../ui/styles/theme.css";

export const frame = style({ display: "flex", flexDirection: "column", gap: 10, minWidth: 0, fontSize: size.body });
export const caption = style({
  display: "flex",
  alignItems: "center",
  gap: 8,
  color: color.muted,
  fontSize: size.small,
});

export const card = style({
  display: "flex",
  flexDirection: "column",
  gap: 10,
  padding: 14,
  border: `1px solid ${color.border}`,
  borderRadius: radius.large,
  background: color.surface,
});
export const list = style([card, { gap: 0, padding: 0, overflow: "hidden", listStyle: "none" }]);
export const line = style({
  display: "flex",
  alignItems: "center",
  gap: 10,
  padding: "10px 14px",
  selectors: { "& + &": { borderTop: `1px solid ${color.border}` } },
});
export const underCursor = style({ background: color.accentWash, boxShadow: `inset 3px 0 ${color.accent}` });
export const accent = style({ color: color.accent });
export const postText = style({ fontSize: size.large });
export const right = style({ marginLeft: "auto", flexShrink: 0, textAlign: "right" });

export const chart = style({ width: "100%", height: "auto", fontSize: 10.5 });
export const price = style({ fill: "none", stroke: color.accent, strokeWidth: 2, strokeLinejoin: "round" });
export const level = style({ stroke: "currentColor", strokeDasharray: "3 4" });
