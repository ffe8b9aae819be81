import { globalStyle, style } from "@vanilla-extract/css";
import { color, font, radius, size } from "../../ui/styles/theme.css";

const rule = `1px solid ${color.border}`;
const band = style({ flexShrink: 0, padding: "6px 10px", fontSize: size.small, overflowWrap: "anywhere" });

/** In a low pane this gives way, so that the assumptions stay in sight. */
export const body = style({ display: "flex", flexDirection: "column", flex: 1, minHeight: 0, overflow: "hidden" });
export const subject = style([band, { maxHeight: "30%", overflow: "hidden", borderBottom: rule }]);
export const line = style({ fontFamily: font.mono });
export const caveats = style([band, { borderBottom: rule, color: color.notice }]);
export const noExits = style([caveats, { display: "flex", flexWrap: "wrap", alignItems: "center", gap: "4px 10px" }]);
export const assumptions = style([band, { display: "grid", gap: 3, borderTop: rule, color: color.muted }]);
export const skipped = style([band, { display: "grid", gap: 2 }]);
export const progress = style({ width: 220, accentColor: color.accentFill });

export const comparison = style({
  display: "grid",
  gridTemplateColumns: "repeat(auto-fit, minmax(min(340px, 100%), 1fr))",
  alignContent: "start",
  gap: "6px 32px",
  flex: 1,
  maxWidth: 1200,
  padding: 10,
  overflow: "auto",
  fontSize: size.small,
  ":focus-visible": { outline: "none" },
});
export const part = style({ display: "grid", alignContent: "start", gap: 4 });
export const heading = style({ marginTop: 6, fontSize: size.small, fontWeight: 600 });

export const heatMap = style({ width: "100%", tableLayout: "fixed", borderSpacing: 2, textAlign: "center" });
export const corner = style({ width: 40, verticalAlign: "bottom" });
export const cell = style({
  padding: "3px 0",
  borderRadius: radius.small,
  lineHeight: 1.25,
  whiteSpace: "nowrap",
  selectors: { '&[data-best="true"]': { boxShadow: `inset 0 0 0 2px ${color.text}` } },
});
export const share = style({ fontSize: size.tiny });

export const figures = style({ width: "100%", borderCollapse: "collapse", textAlign: "right", whiteSpace: "nowrap" });
globalStyle(`${figures} :is(th, td)`, { height: 22, padding: 0, borderBottom: rule, fontWeight: 400 });
globalStyle(`${figures} :is(th, td):first-child`, { width: "40%", textAlign: "left" });
globalStyle(`${heatMap} th, ${figures} thead th`, { color: color.muted, fontSize: size.tiny, fontWeight: 400 });
