import { style } from "@vanilla-extract/css";
import { color, size } from "../../../ui/styles/theme.css";

export const wallet = style({ whiteSpace: "nowrap", ":hover": { textDecoration: "underline" } });
export const role = style({ color: color.notice, fontSize: size.tiny });
export const followed = style({ color: color.accent, fontWeight: 500 });
