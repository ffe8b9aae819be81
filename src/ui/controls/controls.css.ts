import { style } from "@vanilla-extract/css";
import { recipe } from "@vanilla-extract/recipes";
import { color, font, radius, size } from "../styles/theme.css";

export const button = recipe({
  base: {
    display: "inline-flex",
    alignItems: "center",
    justifyContent: "center",
    flexShrink: 0,
    gap: 6,
    border: "1px solid transparent",
    borderRadius: radius.medium,
    background: "none",
    fontWeight: 500,
    whiteSpace: "nowrap",
    cursor: "pointer",
    ":disabled": { opacity: 0.5, cursor: "not-allowed" },
  },
  variants: {
    look: {
      primary: {
        background: color.accentFill,
        color: color.onAccent,
        selectors: { "&:hover:not(:disabled)": { filter: "brightness(0.92)" } },
      },
      outline: {
        borderColor: color.border,
        background: color.raised,
        selectors: {
          "&:hover:not(:disabled)": { borderColor: color.borderStrong },
          '&[aria-pressed="true"]': { borderColor: color.accent, background: color.accentWash, color: color.accent },
        },
      },
      quiet: {
        color: color.muted,
        selectors: { "&:hover:not(:disabled)": { color: color.text, background: color.raised } },
      },
      danger: { borderColor: color.loss, background: color.lossWash, color: color.loss },
    },
    scale: {
      small: { height: 24, padding: "0 8px", fontSize: size.small },
      icon: { width: 26, height: 26, padding: 0 },
      medium: { height: 32, padding: "0 12px" },
      large: { height: 42, padding: "0 20px", fontSize: size.large },
    },
  },
  defaultVariants: { look: "outline", scale: "medium" },
});

export const chip = recipe({
  base: {
    display: "inline-flex",
    alignItems: "center",
    flexShrink: 0,
    gap: 4,
    height: 18,
    padding: "0 6px",
    borderRadius: radius.small,
    fontSize: size.tiny,
    fontWeight: 500,
    whiteSpace: "nowrap",
  },
  variants: {
    look: {
      plain: { background: color.raised, color: color.muted },
      accent: { background: color.accentWash, color: color.accent },
      filled: { background: color.accentFill, color: color.onAccent },
      notice: { background: color.noticeWash, color: color.notice },
      alarm: { background: color.lossWash, color: color.loss },
    },
  },
  defaultVariants: { look: "plain" },
});

export const keys = style({ display: "inline-flex", alignItems: "center", flexShrink: 0, gap: 3 });

export const keyCap = style({
  minWidth: 18,
  padding: "0 4px",
  border: `1px solid ${color.borderStrong}`,
  borderRadius: radius.small,
  background: color.raised,
  color: color.text,
  font: `500 10.5px/16px ${font.mono}`,
  textAlign: "center",
});
