import { style } from "@vanilla-extract/css";
import { input } from "../forms/form.css";
import { font, size } from "../styles/theme.css";

export const line = style({ display: "flex", alignItems: "flex-start", gap: 8 });
export const text = style([
  input,
  {
    height: "auto",
    padding: "6px 10px",
    fontFamily: font.mono,
    fontSize: size.small,
    lineHeight: "18px",
    wordBreak: "break-all",
    resize: "none",
    fieldSizing: "content",
  },
]);
/** As wide for "Copy" as for "Copied". */
export const button = style({ width: 88 });
