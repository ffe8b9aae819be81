import { style } from "@vanilla-extract/css";
import { color, size } from "../../ui/theme.css";

export const card = style({ display: "flex", gap: 10, padding: "9px 14px" });
export const body = style({ display: "flex", flexDirection: "column", flex: 1, gap: 4, minWidth: 0 });
export const figures = style({
  display: "grid",
  gridTemplateColumns: "repeat(4, minmax(0, 1fr))",
  gap: "2px 8px",
  maxWidth: 520,
  fontSize: size.small,
});
export const figure = style({ display: "flex", alignItems: "center", gap: 5, whiteSpace: "nowrap" });
export const track = style({ flex: 1, height: 4, overflow: "hidden", borderRadius: 2, background: color.border });
export const progress = style({ display: "block", height: "100%", background: color.accent, transformOrigin: "left" });
export const origin = style({
  display: "flex",
  alignItems: "center",
  gap: 8,
  color: color.muted,
  fontSize: size.tiny,
  whiteSpace: "nowrap",
});
export const age = style({ minWidth: 24 });
