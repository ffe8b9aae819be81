import { style } from "@vanilla-extract/css";
import { color } from "../styles/theme.css";

export const line = style({
  display: "flex",
  alignItems: "baseline",
  justifyContent: "space-between",
  gap: 20,
  padding: "7px 0",
  selectors: { "& + &": { borderTop: `1px solid ${color.border}` } },
});
export const name = style({ flexShrink: 0, color: color.muted });
export const value = style({ minWidth: 0, textAlign: "right", overflowWrap: "anywhere" });
