import { style } from "@vanilla-extract/css";
import { color, radius, size } from "../../ui/theme.css";

export const card = style({ display: "flex", gap: 10, padding: "10px 14px" });
export const body = style({ display: "flex", flexDirection: "column", flex: 1, gap: 5, minWidth: 0 });
export const byline = style({ display: "flex", alignItems: "center", gap: 6, minWidth: 0 });
export const meta = style({ color: color.muted, fontSize: size.small });
export const badge = style({ color: color.accent });
export const text = style({ whiteSpace: "pre-wrap", overflowWrap: "anywhere", unicodeBidi: "plaintext" });
export const media = style({
  width: "100%",
  maxWidth: 420,
  height: 132,
  objectFit: "cover",
  borderRadius: radius.medium,
  background: color.raised,
});
export const quote = style({
  padding: "7px 10px",
  border: `1px solid ${color.border}`,
  borderRadius: radius.medium,
  fontSize: size.small,
});
