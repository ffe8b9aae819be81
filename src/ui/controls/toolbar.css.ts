import { style } from "@vanilla-extract/css";
import { color, radius, size } from "../styles/theme.css";

export const toolbar = style({
  display: "flex",
  flexWrap: "wrap",
  flexShrink: 0,
  gap: "4px 8px",
  padding: "5px 8px",
  borderBottom: `1px solid ${color.border}`,
});
export const tabs = style({ display: "flex", minWidth: 0, overflow: "hidden" });
export const tab = style({
  selectors: {
    "&&": { padding: "0 6px" },
    '&&[aria-pressed="true"]': { background: color.accentWash, color: color.accent },
  },
});
export const tools = style({ display: "flex", justifyContent: "flex-end", flex: "1 1 200px", gap: 2, minWidth: 0 });
/** A button's words, which give way so that the toolbar keeps to one line. */
export const toolName = style({ "@container": { "(max-width: 560px)": { display: "none" } } });
export const search = style({
  display: "flex",
  alignItems: "center",
  flex: 1,
  gap: 6,
  minWidth: 0,
  maxWidth: 360,
  height: 24,
  padding: "0 7px",
  border: `1px solid ${color.borderStrong}`,
  borderRadius: radius.medium,
  color: color.muted,
  ":focus-within": { outline: `2px solid ${color.accent}`, outlineOffset: -1 },
});
export const input = style({
  width: "100%",
  padding: 0,
  border: "none",
  background: "none",
  color: color.text,
  fontSize: size.small,
  textOverflow: "ellipsis",
  "::placeholder": { color: color.muted },
  ":focus-visible": { outline: "none" },
});
