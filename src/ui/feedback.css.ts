import { keyframes, style } from "@vanilla-extract/css";
import { recipe } from "@vanilla-extract/recipes";
import { color, radius } from "./theme.css";

const turn = keyframes({ to: { transform: "rotate(360deg)" } });
export const spinning = style({ display: "block", animation: `${turn} 0.9s linear infinite` });
export const waiting = style({
  display: "flex",
  alignItems: "center",
  justifyContent: "center",
  flex: 1,
  gap: 8,
  padding: 24,
  color: color.muted,
});

export const alert = recipe({
  base: { padding: "8px 12px", borderRadius: radius.medium, overflowWrap: "anywhere" },
  variants: {
    look: {
      error: { background: color.lossWash, color: color.loss },
      warning: { background: color.noticeWash, color: color.notice },
      info: { background: color.raised },
    },
  },
});
