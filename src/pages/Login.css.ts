import { style } from "@vanilla-extract/css";
import { color, radius, size } from "../ui/theme.css";

export const page = style({ display: "grid", placeItems: "center", minHeight: "100%", padding: 16 });
export const card = style({
  display: "flex",
  flexDirection: "column",
  gap: 16,
  width: "min(420px, 100%)",
  padding: 32,
  border: `1px solid ${color.border}`,
  borderRadius: radius.large,
  background: color.surface,
});
export const title = style({ fontSize: size.title, fontWeight: 650 });
