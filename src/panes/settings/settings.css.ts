import { globalStyle, style } from "@vanilla-extract/css";
import { color, radius, size } from "../../ui/styles/theme.css";

export const scroller = style({
  position: "relative",
  flex: 1,
  minHeight: 0,
  padding: 12,
  overflowY: "auto",
  // Keeps a focused field clear of the footer that sticks.
  scrollPadding: "12px 0 64px",
  ":focus-visible": { outline: "none" },
});

export const sections = style({
  display: "grid",
  gridTemplateColumns: "repeat(auto-fill, minmax(min(100%, 400px), 1fr))",
  gap: 12,
});

export const form = style({
  display: "grid",
  gridTemplateColumns: "repeat(2, minmax(0, 1fr))",
  gap: "10px 8px",
  ":focus-visible": { outline: "none" },
});
export const wide = style({ gridColumn: "1 / -1" });
export const footer = style({
  position: "sticky",
  bottom: -12,
  gridColumn: "1 / -1",
  display: "flex",
  flexDirection: "row-reverse",
  gap: 8,
  marginBottom: -10,
  padding: "10px 0",
  borderTop: `1px solid ${color.border}`,
  background: color.surface,
});

export const range = style({
  display: "grid",
  gridTemplateColumns: "minmax(0, 0.95fr) repeat(2, minmax(0, 1fr))",
  gap: 8,
});
export const rangeLabel = style({
  display: "flex",
  alignItems: "center",
  height: 32,
  fontSize: size.small,
  fontWeight: 500,
});

export const choices = style({ display: "flex", flexWrap: "wrap", gap: 6 });
export const presets = style([choices, { marginBottom: 10 }]);
export const entries = style({ display: "flex", flexDirection: "column", gap: 4 });
export const entryList = style([choices, { maxHeight: 132, padding: 3, overflowY: "auto", listStyle: "none" }]);

export const pill = style({
  display: "inline-flex",
  alignItems: "center",
  gap: 6,
  height: 26,
  padding: "0 8px",
  border: `1px solid ${color.border}`,
  borderRadius: radius.medium,
  background: color.raised,
  fontSize: size.small,
  cursor: "pointer",
  ":hover": { borderColor: color.borderStrong },
});
globalStyle(`${pill}:has(:checked)`, { borderColor: color.accent, background: color.accentWash });
export const tick = style({ margin: 0, accentColor: color.accentFill });

export const channel = style({ display: "flex", alignItems: "center", justifyContent: "space-between", gap: 12 });
export const channelState = style({ display: "block", color: color.muted, fontSize: size.small });
