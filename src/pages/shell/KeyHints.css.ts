import { style } from "@vanilla-extract/css";
import { color, radius, size } from "../../ui/styles/theme.css";

export const place = style({ position: "relative", flex: 1, minWidth: 0, height: 32 });

const wrapping = style({ display: "flex", flexWrap: "wrap", columnGap: 14, padding: "0 12px" });
/** Hints that do not fit wrap onto a line that is never seen. */
export const hints = style([wrapping, { height: 32, overflow: "hidden" }]);
/** In the middle of a sequence every key matters, so the lines rise over the panes. */
export const following = style([
  wrapping,
  {
    position: "absolute",
    zIndex: 18,
    right: 0,
    bottom: 0,
    width: "max(100%, 480px)",
    borderRadius: radius.large,
    background: color.raised,
    boxShadow: `inset 0 0 0 1px ${color.borderStrong}`,
  },
]);
export const hint = style({ display: "inline-flex", alignItems: "center", gap: 5, height: 32, color: color.muted });

export const prompt = style({
  position: "fixed",
  zIndex: 19,
  bottom: 44,
  left: "50%",
  transform: "translateX(-50%)",
  display: "flex",
  flexWrap: "wrap",
  alignItems: "center",
  gap: "0 16px",
  width: "max-content",
  maxWidth: "calc(100vw - 24px)",
  padding: "6px 16px",
  border: `1px solid ${color.notice}`,
  borderRadius: radius.large,
  background: color.noticeWash,
  boxShadow: color.shadow,
  fontSize: size.body,
  whiteSpace: "normal",
});
