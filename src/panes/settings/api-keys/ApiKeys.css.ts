import { style } from "@vanilla-extract/css";
import { color, radius } from "../../../ui/styles/theme.css";

export const list = style({ display: "grid", gap: 8, gridTemplateColumns: "minmax(0, 1fr)", listStyle: "none" });
export const key = style({
  display: "flex",
  flexDirection: "column",
  gap: 8,
  padding: 10,
  border: `1px solid ${color.border}`,
  borderRadius: radius.medium,
});
export const caps = style({ display: "flex", flexWrap: "wrap", gap: "6px 20px" });
export const fields = style({ display: "grid", gridTemplateColumns: "1fr 1fr", gap: 14 });
