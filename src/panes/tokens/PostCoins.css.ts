import { style } from "@vanilla-extract/css";
import { size } from "../../ui/styles/theme.css";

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
