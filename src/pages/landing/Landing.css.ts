import { keyframes, style } from "@vanilla-extract/css";
import { color, radius, size } from "../../ui/styles/theme.css";
import { NARROW, panel } from "../PublicPage.css";

export const pitch = style({ display: "flex", flexDirection: "column", gap: 20 });
export const eyebrow = style({ color: color.accent, fontWeight: 550 });
export const headline = style({
  fontSize: "clamp(34px, 4.2vw, 54px)",
  fontWeight: 680,
  letterSpacing: "-0.035em",
  lineHeight: 1.04,
});

export const carousel = style([panel, { gap: 12, padding: 18, background: color.canvas, boxShadow: color.shadow }]);
/** The slides share one cell, so the tallest sets the height and nothing shifts. */
export const slides = style({ display: "grid", gridTemplateColumns: "minmax(0, 1fr)" });
const appear = keyframes({ from: { transform: "translateY(6px)" } });
export const slide = style({
  gridArea: "1 / 1",
  display: "grid",
  gridTemplate: "auto auto 1fr / minmax(0, 1fr)",
  alignItems: "center",
  gap: 6,
  animation: `${appear} 0.25s ease-out`,
  selectors: { '&[aria-hidden="true"]': { visibility: "hidden", animation: "none" } },
});
export const slideText = style({ marginBottom: 6, color: color.muted });
export const dot = style({
  flex: 1,
  height: 24,
  padding: "10px 0",
  border: "none",
  background: `${color.borderStrong} content-box`,
  cursor: "pointer",
  selectors: { '&[aria-current="true"]': { backgroundColor: color.accent } },
});

export const figures = style({
  display: "grid",
  gridTemplateColumns: "repeat(4, minmax(0, 1fr))",
  gap: 1,
  border: `1px solid ${color.border}`,
  borderRadius: radius.large,
  background: color.border,
  overflow: "hidden",
  "@media": { [NARROW]: { gridTemplateColumns: "repeat(2, minmax(0, 1fr))" } },
});
export const figure = style({
  display: "flex",
  flexDirection: "column",
  padding: "14px 18px",
  background: color.surface,
});
export const amount = style({
  order: -1,
  fontVariantNumeric: "tabular-nums",
  fontSize: 28,
  fontWeight: 650,
  letterSpacing: "-0.02em",
});
export const basis = style({ minHeight: "1.45em", color: color.muted, fontSize: size.small });
