import { globalStyle, style } from "@vanilla-extract/css";
import { color, size } from "../../../ui/styles/theme.css";

export const scroller = style({ maxHeight: "50vh", overflowY: "auto" });
export const table = style({ width: "100%", borderCollapse: "collapse", fontSize: size.small });
globalStyle(`${table} :is(th, td)`, {
  padding: "5px 6px",
  borderBottom: `1px solid ${color.border}`,
  textAlign: "left",
});
globalStyle(`${table} th`, {
  position: "sticky",
  top: 0,
  background: color.surface,
  color: color.muted,
  fontWeight: 500,
});
globalStyle(`${table} :is(th, td):last-child`, { textAlign: "right", whiteSpace: "nowrap" });
export const kind = style({ overflowWrap: "anywhere" });
export const wide = style({ "@media": { "(max-width: 600px)": { display: "none" } } });
export const total = style({
  display: "flex",
  justifyContent: "space-between",
  gap: 12,
  padding: "0 6px",
  fontWeight: 600,
});
