import { style } from "@vanilla-extract/css";
import { color, radius, size } from "../styles/theme.css";

export const menu = style({
  zIndex: 22,
  minWidth: 220,
  maxWidth: "calc(100vw - 16px)",
  maxHeight: "var(--radix-dropdown-menu-content-available-height)",
  padding: 4,
  overflowY: "auto",
  border: `1px solid ${color.borderStrong}`,
  borderRadius: radius.large,
  background: color.surface,
  boxShadow: color.shadow,
  ":focus-visible": { outline: "none" },
});
export const item = style({
  display: "flex",
  alignItems: "center",
  gap: 10,
  height: 30,
  padding: "0 8px",
  borderRadius: radius.medium,
  cursor: "pointer",
  ":focus-visible": { outline: "none" },
  selectors: { "&[data-highlighted]": { background: color.accentWash, color: color.accent } },
});
export const heading = style({ padding: "6px 8px", color: color.muted, fontSize: size.small });
export const rule = style({ height: 1, margin: "4px -4px", background: color.border });
