import { style } from "@vanilla-extract/css";
import { color, size } from "../../ui/theme.css";

export const order = style({ padding: "6px 14px", fontSize: size.small });
export const line = style({
  display: "grid",
  gridTemplateColumns: "56px 28px minmax(0, 1fr) 62px 84px 62px",
  alignItems: "center",
  gap: 8,
});
export const amount = style({ textAlign: "right", whiteSpace: "nowrap" });
export const status = style({ justifySelf: "end", textTransform: "capitalize" });
export const note = style({ marginTop: 2, color: color.muted, fontSize: size.tiny, overflowWrap: "anywhere" });
