import { style } from "@vanilla-extract/css";
import { color, radius, size } from "../../ui/styles/theme.css";

export const section = style({
  display: "flex",
  flexDirection: "column",
  gap: 12,
  minWidth: 0,
  padding: 14,
  border: `1px solid ${color.border}`,
  borderRadius: radius.large,
});
export const header = style({ display: "flex", alignItems: "flex-start", justifyContent: "space-between", gap: 12 });
export const title = style({ fontSize: size.body, fontWeight: 600 });
export const description = style({ color: color.muted, fontSize: size.small });
