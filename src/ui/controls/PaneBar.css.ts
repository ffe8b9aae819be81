import { style } from "@vanilla-extract/css";
import { color } from "../styles/theme.css";

export const bar = style({
  display: "flex",
  alignItems: "center",
  flexShrink: 0,
  flexWrap: "wrap",
  gap: 2,
  padding: "3px 6px",
  borderTop: `1px solid ${color.border}`,
});
export const keys = style({ display: "contents", "@container": { "(max-width: 459px)": { display: "none" } } });
