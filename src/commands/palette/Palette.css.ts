import { style } from "@vanilla-extract/css";
import * as dialog from "../../ui/dialogs/Dialog.css";
import { color, radius, size } from "../../ui/styles/theme.css";

// Layers of their own, so that neither opening nor typing repaints the panes behind.
export const scrim = style([dialog.scrim, { willChange: "opacity" }]);
export const frame = style([dialog.frame, { width: 680, willChange: "opacity" }]);

export const input = style({
  width: "100%",
  height: 50,
  flexShrink: 0,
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

export const menu = style({ display: "flex", flexDirection: "column", minHeight: 0, outline: "none" });
export const title = style({ flexShrink: 0, maxWidth: "80%" });
export const footer = style({
  display: "flex",
  flexShrink: 0,
  flexWrap: "wrap",
  gap: "4px 14px",
  padding: "8px 18px",
  borderTop: `1px solid ${color.border}`,
  color: color.muted,
  fontSize: size.small,
});
