import { globalStyle, style } from "@vanilla-extract/css";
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
export const wallets = style({ maxHeight: "28vh", overflow: "auto", fontSize: size.small });
globalStyle(`${wallets} table`, { width: "100%", borderCollapse: "collapse" });
globalStyle(`${wallets} :is(th, td)`, {
  padding: "3px 0 3px 12px",
  textAlign: "right",
  verticalAlign: "top",
  whiteSpace: "nowrap",
});
globalStyle(`${wallets} th:first-child`, {
  maxWidth: 130,
  paddingLeft: 0,
  overflow: "hidden",
  textAlign: "left",
  textOverflow: "ellipsis",
});
globalStyle(`${wallets} tbody th`, { fontWeight: 400 });
globalStyle(`${wallets} tfoot :is(th, td)`, {
  position: "sticky",
  bottom: 0,
  background: color.surface,
  boxShadow: `inset 0 1px ${color.border}`,
  fontWeight: 600,
});
export const leftOut = style({ color: color.notice, selectors: { "&&": { textAlign: "left", whiteSpace: "normal" } } });
export const echo = style({ fontFamily: font.mono, fontSize: size.small, overflowWrap: "anywhere" });
export const culprit = style({
  padding: "1px 2px",
  borderRadius: radius.small,
  background: color.lossWash,
  color: color.loss,
  textDecoration: "underline wavy",
  textUnderlineOffset: 3,
});
