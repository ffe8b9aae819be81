import { style } from "@vanilla-extract/css";
import { color, radius, size } from "../../ui/theme.css";

export const input = style({
  width: "100%",
  height: 50,
  padding: "0 18px",
  border: "none",
  borderBottom: `1px solid ${color.border}`,
  background: "none",
  fontSize: size.large,
  ":focus-visible": { outline: "none" },
  "::placeholder": { color: color.muted },
});

export const list = style({ maxHeight: "min(420px, 60vh)", padding: 6, overflowY: "auto", scrollPadding: 6 });
export const heading = style({
  display: "block",
  padding: "8px 12px 4px",
  color: color.muted,
  fontSize: size.tiny,
  fontWeight: 600,
});

export const entry = style({
  display: "flex",
  alignItems: "center",
  gap: 10,
  height: 34,
  padding: "0 12px",
  borderRadius: radius.medium,
  whiteSpace: "nowrap",
  cursor: "pointer",
  selectors: {
    '&[data-selected="true"]': { background: color.accentWash, boxShadow: `inset 3px 0 0 ${color.accent}` },
  },
});

export const nothing = style({ padding: 24, color: color.muted, textAlign: "center" });
