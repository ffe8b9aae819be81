import { globalStyle, style } from "@vanilla-extract/css";
import { color, font, radius, size } from "../../ui/styles/theme.css";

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
export const pane = style([card, { padding: 0, overflow: "hidden" }]);
export const paneTitle = style({ padding: "8px 12px 4px", fontWeight: 600, textAlign: "left" });
export const table = style({
  width: "100%",
  borderCollapse: "collapse",
  fontSize: size.small,
  fontVariantNumeric: "tabular-nums",
  textAlign: "right",
  whiteSpace: "nowrap",
});
globalStyle(`${table} :is(th, td)`, { height: 28, padding: "0 12px 0 0" });
globalStyle(`${table} :is(th, td):first-child`, { paddingLeft: 12, textAlign: "left" });
globalStyle(`${table} th`, { color: color.muted, fontSize: size.tiny, fontWeight: 400 });
globalStyle(`${table} td`, { borderTop: `1px solid ${color.border}` });
globalStyle(`${table} td:first-child`, { fontWeight: 600 });
export const typed = style({ color: color.accent, fontFamily: font.mono });
globalStyle(`${table} tbody tr:first-child td`, { background: color.accentWash });
export const accent = style({ color: color.accent });
export const postText = style({ fontSize: size.large });

export const chart = style({ width: "100%", height: "auto", fontSize: 10.5 });
export const price = style({ fill: "none", stroke: color.accent, strokeWidth: 2, strokeLinejoin: "round" });
export const level = style({ stroke: "currentColor", strokeDasharray: "3 4" });
