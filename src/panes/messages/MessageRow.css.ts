import { style, styleVariants } from "@vanilla-extract/css";
import { color, size } from "../../ui/styles/theme.css";

export const message = style({ display: "flex", gap: 10, padding: "8px 10px 6px 14px" });
export const icon = styleVariants(
  {
    fill: color.muted,
    failure: color.notice,
    exit: color.accent,
    warning: color.notice,
    recovery: color.accent,
    alert: color.accent,
  },
  (shade) => ({ marginTop: 2, color: shade }),
);
export const unread = style({ flexShrink: 0, width: 6, height: 6, borderRadius: "50%", background: color.accent });
export const detail = style({ display: "flex", alignItems: "baseline", gap: 8 });
export const body = style({ flex: 1, minWidth: 0, color: color.muted, fontSize: size.small, overflowWrap: "anywhere" });
