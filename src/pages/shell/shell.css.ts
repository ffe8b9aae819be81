import { keyframes, style, styleVariants } from "@vanilla-extract/css";
import { color, radius, size } from "../../ui/theme.css";

export const shell = style({ display: "flex", flexDirection: "column", height: "100%", overflow: "hidden" });

export const topBar = style({
  display: "grid",
  gridTemplateColumns: "1fr minmax(0, 440px) 1fr",
  alignItems: "center",
  flexShrink: 0,
  gap: 16,
  height: 46,
  padding: "0 14px",
});
export const topBarEnd = style({
  display: "flex",
  alignItems: "center",
  justifyContent: "flex-end",
  gap: 14,
  whiteSpace: "nowrap",
});

export const searchBox = style({
  display: "flex",
  alignItems: "center",
  gap: 8,
  height: 30,
  padding: "0 6px 0 10px",
  border: `1px solid ${color.border}`,
  borderRadius: radius.medium,
  background: color.surface,
  color: color.muted,
  textAlign: "left",
  cursor: "pointer",
  ":hover": { borderColor: color.borderStrong },
});

const blink = keyframes({ "50%": { opacity: 0.15 } });
const dot = style({ flexShrink: 0, width: 8, height: 8, borderRadius: "50%" });
export const wire = styleVariants({
  connected: [dot, { background: color.gain }],
  disconnected: [dot, { background: color.loss }],
  connecting: [dot, { background: color.notice, animation: `${blink} 800ms steps(1) infinite` }],
});
export const wireDetail = style({ minWidth: 38, color: color.muted, fontSize: size.small });
