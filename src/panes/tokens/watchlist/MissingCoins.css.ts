import { style } from "@vanilla-extract/css";
import { color, size } from "../../../ui/styles/theme.css";

export const list = style({
  flexShrink: 0,
  margin: 0,
  padding: 0,
  maxHeight: "40%",
  overflowY: "auto",
  ":focus-visible": { outlineOffset: -2 },
});
export const coin = style({
  display: "flex",
  alignItems: "center",
  gap: 10,
  padding: "6px 12px 6px 14px",
  borderBottom: `1px solid ${color.border}`,
  fontSize: size.small,
  overflowWrap: "anywhere",
});
export const address = style({ flexShrink: 0 });
