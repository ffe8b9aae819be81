import { style } from "@vanilla-extract/css";
import { color } from "../../ui/styles/theme.css";

export const tool = style({ selectors: { "&&": { height: 18, padding: "0 3px", gap: 4, fontWeight: 400 } } });
export const watched = style({ color: color.notice, fill: "currentColor" });
export const held = style({ display: "flex", flexShrink: 0, color: color.accent });
