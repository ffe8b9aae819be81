import { style } from "@vanilla-extract/css";
import { color, font, radius, size } from "../../ui/styles/theme.css";

export const panel = style({
  display: "flex",
  flexDirection: "column",
  flexShrink: 0,
  gap: 10,
  padding: "12px 18px",
  borderBottom: `1px solid ${color.border}`,
});
export const coin = style({ display: "flex", flexWrap: "wrap", alignItems: "center", gap: "2px 8px" });
export const mint = style({ overflowWrap: "anywhere" });
export const figures = style({
  display: "grid",
  gridTemplateColumns: "repeat(auto-fill, minmax(140px, 1fr))",
  gap: "8px 12px",
});
export const figure = style({ fontWeight: 500, overflowWrap: "anywhere", unicodeBidi: "isolate" });
export const echo = style({ fontFamily: font.mono, fontSize: size.small, overflowWrap: "anywhere" });
export const culprit = style({
  padding: "1px 2px",
  borderRadius: radius.small,
  background: color.lossWash,
  color: color.loss,
  textDecoration: "underline wavy",
  textUnderlineOffset: 3,
});
