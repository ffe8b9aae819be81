import { style } from "@vanilla-extract/css";
import { color } from "../styles/theme.css";

export const empty = style({
  display: "flex",
  flexDirection: "column",
  alignItems: "center",
  justifyContent: "center",
  flex: 1,
  gap: 6,
  padding: 24,
  textAlign: "center",
});
export const title = style({ fontWeight: 600 });
export const detail = style({ maxWidth: 340, color: color.muted, fontVariantNumeric: "normal" });
