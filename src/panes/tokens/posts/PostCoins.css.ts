import { style } from "@vanilla-extract/css";
import { color, size } from "../../../ui/styles/theme.css";

export const line = style({
  display: "inline-flex",
  alignItems: "center",
  gap: 6,
  minWidth: 0,
  maxWidth: "100%",
  height: 18,
  fontSize: size.small,
});
export const symbol = style({ flexShrink: 0, maxWidth: 90 });
export const rival = style({
  selectors: { "&&": { flexShrink: 1, gap: 4, minWidth: 0, height: 18, padding: "0 2px", color: color.notice } },
});
