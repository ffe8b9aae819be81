import { style } from "@vanilla-extract/css";
import { color, radius, size } from "../styles/theme.css";

export const field = style({ display: "flex", flexDirection: "column", gap: 4, minWidth: 0 });
export const label = style({ fontSize: size.small, fontWeight: 500 });
export const hint = style({ color: color.muted, fontSize: size.tiny });
export const error = style({ color: color.loss, fontSize: size.small, overflowWrap: "anywhere" });

export const input = style({
  width: "100%",
  minWidth: 0,
  height: 32,
  padding: "0 10px",
  border: `1px solid ${color.borderStrong}`,
  borderRadius: radius.medium,
  background: color.surface,
  "::placeholder": { color: color.muted },
  ":focus-visible": { outlineOffset: -1 },
  selectors: { '&[aria-invalid="true"]': { borderColor: color.loss }, "&[readonly]": { background: color.raised } },
});

export const inputFrame = style({ position: "relative", display: "flex", alignItems: "center" });
export const withSuffix = style({ paddingRight: 34 });
export const suffix = style([hint, { position: "absolute", right: 8, pointerEvents: "none" }]);

export const toggleRow = style({
  display: "flex",
  alignItems: "center",
  justifyContent: "space-between",
  gap: 12,
  minHeight: 28,
});
export const toggle = style({
  flexShrink: 0,
  width: 32,
  height: 18,
  padding: 2,
  border: "none",
  borderRadius: 9,
  background: color.muted,
  cursor: "pointer",
  selectors: { '&[data-state="checked"]': { background: color.accentFill } },
});
export const thumb = style({
  display: "block",
  width: 14,
  height: 14,
  borderRadius: "50%",
  background: color.onAccent,
  transition: "transform 80ms",
  selectors: { '&[data-state="checked"]': { transform: "translateX(14px)" } },
});
