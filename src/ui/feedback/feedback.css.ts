import { keyframes, style } from "@vanilla-extract/css";
import { recipe } from "@vanilla-extract/recipes";
import { color, radius } from "../styles/theme.css";

const turn = keyframes({ to: { transform: "rotate(360deg)" } });
export const spinning = style({ display: "block", animation: `${turn} 0.9s linear infinite` });
const unseen = keyframes({ from: { visibility: "hidden" }, to: { visibility: "hidden" } });
/** A short wait shows no spinner, which would only flicker and keep the browser drawing frames. */
export const spinningLate = style({ display: "block", animation: `${unseen} 0.3s, ${turn} 0.9s 0.3s linear infinite` });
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
