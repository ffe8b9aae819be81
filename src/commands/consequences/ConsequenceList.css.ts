import { style } from "@vanilla-extract/css";
import { color, size } from "../../ui/styles/theme.css";

export const list = style({
  display: "grid",
  gap: 8,
  maxHeight: "40vh",
  overflowY: "auto",
  fontSize: size.small,
  ":empty": { display: "none" },
});
export const status = style({ color: color.muted, fontSize: size.small });
