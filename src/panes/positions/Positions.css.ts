import { style } from "@vanilla-extract/css";
import { color, radius, size } from "../../ui/styles/theme.css";

export const body = style({ display: "flex", flexDirection: "column", flex: 1, minHeight: 0, overflowY: "auto" });
export const list = style({ display: "flex", flexDirection: "column", flex: 1, minHeight: 64 });

export const head = style({
  display: "grid",
  alignItems: "center",
  gap: "6px 20px",
  padding: "6px 12px 6px 14px",
  borderBottom: `1px solid ${color.border}`,
  "@container": { "(min-width: 760px)": { gridTemplateColumns: "minmax(460px, 3fr) 2fr" } },
});
export const totals = style({
  display: "grid",
  gridTemplateColumns: "minmax(0, 2fr) minmax(0, 3fr)",
  gap: 8,
  lineHeight: 1.35,
  "@container": { "(min-width: 420px)": { gridTemplateColumns: "repeat(2, minmax(0, 1fr))" } },
});
export const figure = style({
  display: "flex",
  alignItems: "baseline",
  flexWrap: "wrap",
  columnGap: 6,
  // Always two lines here, so that a tick cannot make it wrap and move the list.
  "@container": { "(max-width: 370px)": { flexDirection: "column" } },
  fontWeight: 600,
});
export const aside = style({ color: color.muted, fontSize: size.tiny, fontWeight: 400 });

export const toolbar = style({ display: "flex", gap: 4, minWidth: 0 });
const control = style({
  minWidth: 0,
  height: 26,
  border: `1px solid ${color.border}`,
  borderRadius: radius.medium,
  background: color.raised,
  fontSize: size.small,
  "::placeholder": { color: color.muted },
  ":focus-visible": { outlineOffset: -1 },
});
export const search = style([control, { flex: 1, width: 0, minWidth: 60, padding: "0 8px" }]);
export const sort = style([control, { padding: "0 2px 0 4px" }]);
export const folded = style({
  display: "flex",
  alignItems: "center",
  flexShrink: 0,
  gap: 8,
  marginTop: "auto",
  padding: "4px 12px 4px 14px",
  borderTop: `1px solid ${color.border}`,
  color: color.muted,
  fontSize: size.small,
});
export const postText = style({ whiteSpace: "pre-wrap", overflowWrap: "anywhere" });
