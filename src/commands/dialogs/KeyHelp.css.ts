import { style } from "@vanilla-extract/css";
import { color, font, size } from "../../ui/styles/theme.css";

export const groups = style({ outlineOffset: 8 });
export const columns = style({ columnWidth: 280, columnGap: 36 });
export const keys = style({ display: "flex", flexShrink: 0, gap: 8 });
export const words = style({ color: color.muted, fontFamily: font.mono, fontSize: size.tiny, textAlign: "right" });
export const group = style({ marginBottom: 18, breakInside: "avoid" });
export const heading = style({ marginBottom: 4, color: color.muted, fontSize: size.tiny, fontWeight: 600 });
export const line = style({
  display: "flex",
  alignItems: "center",
  justifyContent: "space-between",
  gap: 12,
  minHeight: 24,
});
