import { style } from "@vanilla-extract/css";
import { row as gridRow, scroller as gridScroller } from "../../ui/lists/CursorGrid.css";
import { color, font, radius, size } from "../../ui/styles/theme.css";

const MIDDLING = "(min-width: 440px)";
const WIDE = "(min-width: 1100px)";

export const scroller = style([
  gridScroller,
  {
    display: "grid",
    gridTemplateColumns: "minmax(0, 1fr)",
    alignContent: "start",
    fontSize: size.small,
    "@container": { [WIDE]: { gridTemplateColumns: "minmax(0, 3fr) minmax(0, 2fr)", gridAutoFlow: "dense" } },
  },
]);
export const section = style({ gridColumn: 1 });
export const aside = style({
  "@container": { [WIDE]: { gridArea: "1 / 2 / span 12", borderLeft: `1px solid ${color.border}` } },
});
export const heading = style({
  padding: "3px 14px",
  borderBottom: `1px solid ${color.border}`,
  color: color.muted,
  fontSize: size.tiny,
  fontWeight: 500,
});
export const row = style([gridRow, { selectors: { "&&": { position: "static" } }, scrollMarginTop: 24 }]);
export const cell = style({ display: "flex", flexDirection: "column", gap: 3, padding: "6px 14px" });

export const line = style({ display: "flex", alignItems: "center", gap: 8, minWidth: 0, whiteSpace: "nowrap" });
/** What an order buys or sells is never cut to make room for its trigger. */
export const wrappingLine = style([line, { flexWrap: "wrap", rowGap: 2 }]);
export const subject = style({ flex: "1 1 auto" });
export const symbol = style({ flexShrink: 0, maxWidth: 96, fontWeight: 600 });
export const note = style({ color: color.muted, fontSize: size.tiny, overflowWrap: "anywhere" });
export const warning = style({ color: color.notice, overflowWrap: "anywhere" });
export const middling = style({ display: "none", "@container": { [MIDDLING]: { display: "inline" } } });
/** The narrowest pane has room for only its first letters. */
export const nextExit = style({ "@container": { "(max-width: 339px)": { display: "none" } } });
export const capitalised = style({ textTransform: "capitalize" });

export const level = style({
  display: "flex",
  flexWrap: "wrap",
  gap: "0 8px",
  fontSize: size.tiny,
  "@container": { [MIDDLING]: { display: "grid", gridTemplateColumns: "140px 66px minmax(0, 1fr)" } },
});
export const blocks = style({ display: "flex", flexWrap: "wrap", gap: 4 });
export const block = style({
  padding: "2px 8px",
  border: `1px solid ${color.border}`,
  borderRadius: radius.small,
  fontSize: size.tiny,
});

export const wraps = style({ whiteSpace: "normal", overflowWrap: "anywhere" });
export const ruleLine = style([wraps, { flex: "1 1 180px", minWidth: 0, fontFamily: font.mono, fontSize: size.tiny }]);
export const matches = style({
  display: "flex",
  flexDirection: "column",
  height: "min(340px, 42vh)",
  overflow: "hidden",
  border: `1px solid ${color.border}`,
  borderRadius: radius.medium,
  fontSize: size.small,
});
