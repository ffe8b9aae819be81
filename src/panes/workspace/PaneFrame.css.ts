import { style, styleVariants } from "@vanilla-extract/css";
import { color, radius, size } from "../../ui/styles/theme.css";

export const pane = style({
  position: "relative",
  display: "flex",
  flexDirection: "column",
  height: "100%",
  overflow: "hidden",
  borderRadius: radius.medium,
  background: color.surface,
  containerType: "inline-size",
  isolation: "isolate",
  contain: "strict",
  ":focus-visible": { outline: "none" },
  // Drawn over the rows, so that nothing can hide the ring.
  "::after": {
    content: '""',
    position: "absolute",
    inset: 0,
    zIndex: 5,
    borderRadius: "inherit",
    boxShadow: `inset 0 0 0 1px ${color.border}`,
    pointerEvents: "none",
  },
  selectors: {
    '&[data-focused="true"]::after': { boxShadow: `inset 0 0 0 2px ${color.accent}` },
    // Maximising only restyles, so no pane loses its scroll position or what was typed into it.
    '[data-maximised="true"] &[data-focused="true"]': { position: "absolute", inset: 0, visibility: "visible" },
  },
});

export const header = style({
  display: "flex",
  alignItems: "center",
  flexShrink: 0,
  gap: 8,
  height: 36,
  padding: "0 6px 0 14px",
  borderBottom: `1px solid ${color.border}`,
});

export const title = style({
  alignSelf: "stretch",
  alignContent: "center",
  flexShrink: 0,
  fontSize: size.body,
  fontWeight: 600,
  selectors: { '[data-focused="true"] &': { color: color.accent }, '&[draggable="true"]': { cursor: "grab" } },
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

export const keyHint = style({ display: "flex", "@container": { "(max-width: 400px)": { display: "none" } } });

export const dropTarget = style({ position: "absolute", inset: 0, zIndex: 6 });
const landing = style({
  position: "absolute",
  display: "grid",
  placeItems: "center",
  border: `2px dashed ${color.accent}`,
  borderRadius: radius.medium,
  background: color.accentWash,
  color: color.accent,
  fontWeight: 600,
  opacity: 0.92,
  pointerEvents: "none",
});
export const dropZone = styleVariants(
  { left: "0 50% 0 0", right: "0 0 0 50%", up: "0 0 50% 0", down: "50% 0 0 0", swap: "0" },
  (inset) => [landing, { inset }],
);
