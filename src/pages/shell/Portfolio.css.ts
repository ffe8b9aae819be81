import { style } from "@vanilla-extract/css";
import { color, radius, size } from "../../ui/styles/theme.css";

const frame = style({
  display: "flex",
  flexDirection: "column",
  flexShrink: 0,
  margin: "0 6px",
  overflow: "hidden",
  border: `1px solid ${color.border}`,
  borderRadius: radius.medium,
  background: color.surface,
});
export const collapsed = style([frame, { width: 32 }]);
export const expanded = style([frame, { width: 272 }]);

export const tab = style({
  display: "flex",
  flexDirection: "column",
  alignItems: "center",
  flex: 1,
  gap: 10,
  padding: "10px 0",
  border: 0,
  background: "none",
  color: color.muted,
  fontWeight: 500,
  cursor: "pointer",
  ":hover": { color: color.text },
  ":focus-visible": { outlineOffset: -2 },
});
export const upright = style({ writingMode: "vertical-rl" });

export const header = style({ padding: "4px 4px 10px 12px", borderBottom: `1px solid ${color.border}` });
export const title = style({ flex: 1, fontSize: size.body, fontWeight: 600 });
export const total = style({ marginRight: 8, fontSize: size.title, fontWeight: 600 });
export const cards = style({ flex: 1, overflowY: "auto", listStyle: "none", ":focus-visible": { outlineOffset: -2 } });
export const message = style({ padding: 12, color: color.muted });

export const card = style({
  padding: "8px 12px 6px",
  borderBottom: `1px solid ${color.border}`,
  ":hover": { background: color.raised },
});
export const symbol = style({
  display: "block",
  width: "fit-content",
  maxWidth: "100%",
  fontWeight: 600,
  ":hover": { textDecoration: "underline" },
});

/** The flags and the sell buttons take turns in one slot, so that hovering moves nothing. */
export const slot = style({ display: "grid", alignItems: "center", marginTop: 4 });
export const atRest = style({
  gridArea: "1 / 1",
  display: "flex",
  alignItems: "center",
  flexWrap: "wrap",
  gap: "2px 6px",
  selectors: { [`${card}:hover &`]: { visibility: "hidden" } },
});
export const onHover = style({
  gridArea: "1 / 1",
  visibility: "hidden",
  selectors: { [`${card}:hover &`]: { visibility: "visible" } },
});
