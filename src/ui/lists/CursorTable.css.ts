import { globalStyle, style } from "@vanilla-extract/css";
import { color, size } from "../styles/theme.css";
import { COLUMN_GAP, HEADING_HEIGHT, ROW_HEIGHT, ROW_PADDING } from "./columns";

export const table = style({ flex: 1, minWidth: 0, minHeight: 0, display: "flex", flexDirection: "column" });

const line = style({
  display: "grid",
  gridTemplateColumns: "var(--columns)",
  alignItems: "center",
  columnGap: COLUMN_GAP,
  padding: `0 ${ROW_PADDING}px`,
  whiteSpace: "nowrap",
});

export const row = style([
  line,
  {
    height: ROW_HEIGHT,
    fontSize: size.small,
    selectors: {
      '&:hover, &[aria-selected="true"]': { background: color.raised },
      // A low row has little room for the bar on its left, so it gets a frame too.
      '[data-focused="true"] &[aria-selected="true"]': { outline: `1px solid ${color.accent}`, outlineOffset: -1 },
    },
  },
]);

export const headings = style([
  line,
  {
    position: "sticky",
    top: 0,
    zIndex: 1,
    height: HEADING_HEIGHT,
    borderBottom: `1px solid ${color.border}`,
    background: color.surface,
    color: color.muted,
    fontSize: size.tiny,
  },
]);

/** It may reach into the gap beside it, as a heading does with a sort arrow. */
export const cell = style({ display: "flex", alignItems: "center", gap: 5, minWidth: 0 });
/** Text is cut. A figure is not: it would read as another, and every clipped box adds to the cost of each frame. */
export const text = style({ overflow: "clip" });
export const right = style({ justifyContent: "flex-end" });
// Text that starts on the left would otherwise run into the figure before it.
globalStyle(`${right} + :not(${right})`, { paddingLeft: 4 });

export const sortButton = style({
  height: HEADING_HEIGHT,
  padding: 0,
  border: 0,
  background: "none",
  cursor: "pointer",
  ":hover": { color: color.text },
  selectors: { "[aria-sort] > &": { color: color.text } },
});
