import { style } from "@vanilla-extract/css";
import { size } from "../../ui/theme.css";

export const card = style({ display: "flex", flexDirection: "column", gap: 8, padding: "10px 14px" });
export const worth = style({ flexShrink: 0, textAlign: "right" });
export const tiles = style({
  display: "grid",
  gridTemplateColumns: "repeat(auto-fill, minmax(112px, 1fr))",
  gap: "4px 8px",
  fontSize: size.small,
});
