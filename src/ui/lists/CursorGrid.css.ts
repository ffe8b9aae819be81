import { style } from "@vanilla-extract/css";
import { color } from "../styles/theme.css";

export const scroller = style({
  flex: 1,
  minHeight: 0,
  overflowY: "auto",
  overflowX: "hidden",
  overflowAnchor: "none",
  // An opaque scroller is moved by the compositor, and not painted again.
  background: color.surface,
  willChange: "scroll-position",
  contain: "strict",
  // The pane and the row show the focus instead.
  ":focus-visible": { outline: "none" },
});

export const sizer = style({ position: "relative" });

/** A card is costly to paint. On a layer of its own, it is not painted again when a new one pushes it down. */
export const card = style({ background: color.surface, willChange: "transform" });

export const row = style({
  position: "absolute",
  top: 0,
  left: 0,
  width: "100%",
  contain: "content",
  borderBottom: `1px solid ${color.border}`,
  selectors: {
    '&[aria-selected="true"]': { boxShadow: `inset 3px 0 0 ${color.borderStrong}` },
    '[data-focused="true"] &[aria-selected="true"]': {
      background: color.accentWash,
      boxShadow: `inset 4px 0 0 ${color.accent}`,
    },
  },
});
