import { style } from "@vanilla-extract/css";
import { color, radius, size } from "../styles/theme.css";

/** One layer for scrim and frame, so that a second dialog dims the first. */
const LAYER = 20;

export const scrim = style({ position: "fixed", inset: 0, zIndex: LAYER, background: color.scrim });

export const frame = style({
  position: "fixed",
  zIndex: LAYER,
  top: "12vh",
  left: "50%",
  transform: "translateX(-50%)",
  display: "flex",
  flexDirection: "column",
  maxWidth: "calc(100vw - 24px)",
  maxHeight: "80vh",
  border: `1px solid ${color.borderStrong}`,
  borderRadius: radius.large,
  background: color.surface,
  boxShadow: color.shadow,
  overflow: "hidden",
  ":focus-visible": { outline: "none" },
});

export const nativeFrame = style([
  frame,
  { width: 460, margin: 0, padding: 0, color: "inherit", "::backdrop": { background: color.scrim } },
]);

export const header = style({ display: "flex", alignItems: "center", gap: 12, padding: "14px 12px 0 20px" });
export const title = style({ flex: 1, fontSize: size.large, fontWeight: 600 });
export const description = style({ padding: "2px 20px 0", color: color.muted, fontVariantNumeric: "normal" });
export const body = style({
  display: "flex",
  flexDirection: "column",
  gap: 14,
  padding: "14px 20px 20px",
  overflowY: "auto",
});
export const footer = style({
  display: "flex",
  justifyContent: "flex-end",
  flexWrap: "wrap",
  gap: 8,
  padding: "12px 20px",
  borderTop: `1px solid ${color.border}`,
});
export const form = style({ display: "flex", flexDirection: "column", minHeight: 0 });
