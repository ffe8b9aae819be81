import { style } from "@vanilla-extract/css";
import { color, radius, size } from "../../ui/theme.css";

/** Hints that do not fit wrap onto a line that is never seen. */
export const hints = style({
  display: "flex",
  flex: 1,
  flexWrap: "wrap",
  columnGap: 14,
  minWidth: 0,
  height: 32,
  padding: "0 12px",
  overflow: "hidden",
});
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
