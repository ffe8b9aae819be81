import { style } from "@vanilla-extract/css";
import { input } from "../../ui/forms/form.css";
import { color, font, radius, size } from "../../ui/styles/theme.css";

const WIDE = "(min-width: 820px)";
const rule = `1px solid ${color.border}`;

export const pane = style({
  display: "flex",
  flexDirection: "column",
  flex: 1,
  minHeight: 0,
  fontSize: size.small,
  "@container": { [WIDE]: { flexDirection: "row" } },
});
export const statesAlone = style({ overflowY: "auto", width: "100%", ":focus-visible": { outlineOffset: -4 } });
export const states = style([
  statesAlone,
  {
    flexShrink: 0,
    maxHeight: "46%",
    "@container": { [WIDE]: { width: 380, maxHeight: "none", borderRight: rule } },
  },
]);
export const accounts = style({
  display: "flex",
  flexDirection: "column",
  flex: 1,
  minWidth: 0,
  minHeight: 0,
  marginTop: -1,
  borderTop: rule,
  overflow: "hidden",
});

export const plainList = style({ margin: 0, padding: 0, listStyle: "none" });
export const source = style({ padding: "6px 14px", borderBottom: rule });
export const block = style({ display: "grid", flexShrink: 0, gap: 5, padding: "8px 14px", borderBottom: rule });
export const account = style({ padding: "6px 14px" });
export const name = style({ flex: "1 1 0", "@container": { "(max-width: 420px)": { display: "none" } } });
export const figures = style({ color: color.muted, whiteSpace: "nowrap" });
export const figure = style({ color: color.text, fontWeight: 500 });
export const note = style({ color: color.muted, fontSize: size.tiny, overflowWrap: "anywhere" });

export const track = style({ height: 4, borderRadius: 2, background: color.border, overflow: "hidden" });
export const fill = style({ height: "100%", background: color.accentFill });

export const importBody = style({ selectors: { "&&": { gap: 10 } } });
export const pasted = style([
  input,
  { selectors: { "&&": { height: 96, padding: "8px 10px", font: `${size.small}/1.5 ${font.mono}`, resize: "none" } } },
]);
export const choices = style({ display: "grid", gridAutoFlow: "column", gridAutoColumns: "1fr", gap: 12 });
export const keyHint = style({
  display: "contents",
  "@media": { "(max-width: 600px), (hover: none)": { display: "none" } },
});
export const preview = style({
  maxHeight: "min(300px, 26vh)",
  border: rule,
  borderRadius: radius.medium,
  overflowY: "auto",
  fontSize: size.small,
});
export const groupTitle = style({
  position: "sticky",
  top: 0,
  padding: "3px 10px",
  background: color.raised,
  color: color.muted,
  fontSize: size.tiny,
  fontWeight: 600,
});
export const previewLine = style({
  display: "flex",
  justifyContent: "space-between",
  flexWrap: "wrap",
  columnGap: 12,
  padding: "3px 10px",
});
