import { globalStyle, keyframes, style, styleVariants } from "@vanilla-extract/css";
import { BAR_ENDS, NARROW_BAR, SMALL_SCREEN } from "../../ui/styles/breakpoints";
import { color, radius, size } from "../../ui/styles/theme.css";

export const shell = style({ display: "flex", flexDirection: "column", height: "100%", overflow: "hidden" });

export const middle = style({
  display: "flex",
  flex: 1,
  minHeight: 0,
  "@media": { [SMALL_SCREEN]: { padding: "0 4px" } },
});

export const topBar = style({
  display: "grid",
  gridTemplateColumns: `auto 1fr ${BAR_ENDS.right - 14}px`,
  alignItems: "center",
  flexShrink: 0,
  gap: 16,
  height: 46,
  padding: "0 10px 0 16px",
  "@media": { [SMALL_SCREEN]: { gridTemplateColumns: "1fr auto auto", gap: 10, padding: "0 10px 0 6px" } },
});
export const topBarEnd = style({
  display: "flex",
  alignItems: "center",
  justifyContent: "flex-end",
  gap: 10,
  whiteSpace: "nowrap",
});

export const searchBox = style({
  display: "flex",
  alignItems: "center",
  justifySelf: "start",
  gap: 8,
  width: 204,
  height: 30,
  whiteSpace: "nowrap",
  padding: "0 6px 0 10px",
  border: `1px solid ${color.border}`,
  borderRadius: radius.medium,
  background: color.surface,
  color: color.muted,
  textAlign: "left",
  cursor: "pointer",
  ":hover": { borderColor: color.borderStrong },
  "@media": { [NARROW_BAR]: { width: 30, padding: 0, justifyContent: "center" } },
});
globalStyle(`${searchBox} > :not(svg)`, { "@media": { [NARROW_BAR]: { display: "none" } } });

const blink = keyframes({ "50%": { opacity: 0.15 } });
const dot = style({ flexShrink: 0, width: 8, height: 8, borderRadius: "50%" });
export const wire = styleVariants({
  connected: [dot, { background: color.gain }],
  disconnected: [dot, { background: color.loss }],
  connecting: [dot, { background: color.notice, animation: `${blink} 800ms steps(1) infinite` }],
});
export const wireDetail = style({ minWidth: 38, color: color.muted, fontSize: size.small });

export const avatar = style({
  display: "flex",
  padding: 0,
  border: 0,
  borderRadius: "50%",
  background: "none",
  cursor: "pointer",
});

export const badge = style({
  minWidth: 18,
  padding: "0 5px",
  borderRadius: 9,
  background: color.accentFill,
  color: color.onAccent,
  fontSize: size.tiny,
  fontWeight: 600,
  lineHeight: "18px",
  textAlign: "center",
});

export const notice = style({
  display: "flex",
  alignItems: "center",
  flexShrink: 0,
  gap: 10,
  margin: "0 6px 6px",
  padding: "5px 6px 5px 12px",
  borderRadius: radius.medium,
  background: color.noticeWash,
  color: color.notice,
  minHeight: 34,
});
export const barButton = style({ selectors: { "&&": { width: 32, padding: 0 } } });
