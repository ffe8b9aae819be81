import { globalStyle, style } from "@vanilla-extract/css";
import { color, font, radius, size } from "./theme.css";

export const toast = style({
  display: "flex",
  alignItems: "center",
  gap: 10,
  width: "var(--width)",
  padding: "3px 14px",
  minHeight: 42,
  border: `1px solid ${color.borderStrong}`,
  borderRadius: radius.large,
  background: color.raised,
  boxShadow: color.shadow,
  color: color.text,
  font: `${size.body}/1.4 ${font.text}`,
  selectors: { '&[data-type="error"]': { borderColor: color.loss, background: color.lossWash } },
});
export const title = style({ fontWeight: 600 });
export const description = style({ color: color.muted, fontSize: size.small, overflowWrap: "anywhere" });
export const content = style({ flex: 1, minWidth: 0 });
export const icon = style({
  position: "relative",
  display: "flex",
  flexShrink: 0,
  width: 16,
  height: 16,
  color: color.accent,
});
globalStyle(`${toast}[data-type="error"] ${icon}`, { color: color.loss });
