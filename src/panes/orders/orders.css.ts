import { globalStyle, style } from "@vanilla-extract/css";
import { color, size } from "../../ui/styles/theme.css";

export const body = style({ display: "flex", flexDirection: "column", flex: 1, minHeight: 0, overflow: "hidden" });
export const pairs = style({ display: "grid", gridTemplateColumns: "1fr 1fr", gap: 12 });

export const sections = style({
  display: "grid",
  gridTemplateColumns: "repeat(auto-fit, minmax(min(300px, 100%), 1fr))",
  gap: "16px 32px",
  fontSize: size.small,
});
export const heading = style({
  marginBottom: 4,
  paddingBottom: 4,
  borderBottom: `1px solid ${color.border}`,
  fontSize: size.small,
  fontWeight: 600,
});
export const fact = style({ display: "flex", justifyContent: "space-between", gap: 12, padding: "2px 0" });
globalStyle(`${fact} dt`, { flexShrink: 0, color: color.muted });
globalStyle(`${fact} dd`, { minWidth: 0, textAlign: "right", overflowWrap: "anywhere" });
export const took = style({ display: "inline-block", minWidth: 62, color: color.muted });
