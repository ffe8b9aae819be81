import { globalStyle, style } from "@vanilla-extract/css";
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
/** One line, which leaves the height to the rows. */
export const tableHead = style({
  display: "flex",
  alignItems: "center",
  gap: 8,
  padding: "3px 8px 3px 10px",
  borderBottom: `1px solid ${color.border}`,
});
export const totalsInLine = style({ display: "flex", gap: 12, minWidth: 0, overflow: "hidden", whiteSpace: "nowrap" });
globalStyle(`${totalsInLine} > div`, { display: "flex", alignItems: "baseline", flexShrink: 0, gap: 5 });
export const inSol = style({
  "@container": { "(max-width: 430px)": { selectors: { [`${totalsInLine} &`]: { display: "none" } } } },
});
export const figure = style({
  display: "flex",
  alignItems: "baseline",
  flexWrap: "wrap",
  columnGap: 6,
  // Always two lines here, so that a tick cannot make it wrap and move the list.
  "@container": { "(max-width: 370px)": { selectors: { [`${totals} &`]: { flexDirection: "column" } } } },
  fontWeight: 600,
});
export const aside = style({ color: color.muted, fontSize: size.tiny, fontWeight: 400 });

/** Beside a table's totals the search box shrinks to its icon, until it is in use. */
export const toolbar = style({
  display: "flex",
  alignItems: "center",
  justifyContent: "flex-end",
  flex: "1 0 58px",
  gap: 4,
  minWidth: 0,
  selectors: { "&:has(input:focus, input:not(:placeholder-shown))": { flexBasis: 170 } },
});
globalStyle(`${tableHead} input:not(:focus)::placeholder`, {
  "@container": { "(max-width: 540px)": { color: "transparent" } },
});
export const sort = style({
  minWidth: 0,
  height: 26,
  padding: "0 2px 0 4px",
  border: `1px solid ${color.border}`,
  borderRadius: radius.medium,
  background: color.raised,
  fontSize: size.small,
  ":focus-visible": { outlineOffset: -1 },
});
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
