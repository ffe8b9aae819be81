import { style } from "@vanilla-extract/css";
import { color, radius, size } from "../ui/theme.css";

export const pane = style({
  position: "relative",
  display: "flex",
  flexDirection: "column",
  height: "100%",
  overflow: "hidden",
  borderRadius: radius.medium,
  background: color.surface,
  containerType: "inline-size",
  ":focus-visible": { outline: "none" },
  // Drawn over the rows, so that nothing can hide the ring.
  "::after": {
    content: '""',
    position: "absolute",
    inset: 0,
    borderRadius: "inherit",
    boxShadow: `inset 0 0 0 1px ${color.border}`,
    pointerEvents: "none",
  },
  selectors: { '&[data-focused="true"]::after': { boxShadow: `inset 0 0 0 2px ${color.accent}` } },
});

export const header = style({
  display: "flex",
  alignItems: "center",
  flexShrink: 0,
  gap: 10,
  height: 36,
  padding: "0 10px 0 14px",
  borderBottom: `1px solid ${color.border}`,
});

export const title = style({
  flexShrink: 0,
  fontSize: size.body,
  fontWeight: 600,
  selectors: { '[data-focused="true"] &': { color: color.accent } },
});

export const summary = style({
  display: "flex",
  alignItems: "center",
  flex: 1,
  gap: 8,
  minWidth: 0,
  overflow: "hidden",
  color: color.muted,
  fontSize: size.small,
  whiteSpace: "nowrap",
});
