import { style } from "@vanilla-extract/css";
import { input } from "../../ui/forms/form.css";
import { color, font, radius, size } from "../../ui/styles/theme.css";

export const recorder = style({
  display: "flex",
  alignItems: "center",
  justifyContent: "center",
  minHeight: 52,
  border: `1px dashed ${color.borderStrong}`,
  borderRadius: radius.medium,
  color: color.muted,
});
export const json = style([
  input,
  { height: 150, flexShrink: 0, padding: 10, fontFamily: font.mono, fontSize: size.tiny, resize: "none" },
]);
export const lines = style({ display: "flex", flexDirection: "column", gap: 4, padding: 0, listStyle: "none" });
export const finder = style({ border: `1px solid ${color.border}`, borderRadius: radius.medium });
