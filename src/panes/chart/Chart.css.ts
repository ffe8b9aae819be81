import { style } from "@vanilla-extract/css";
import { color, size } from "../../ui/styles/theme.css";

const NARROW_AND_TALL = "chart (max-width: 560px) and (min-height: 420px)";
const SHORT = "chart (max-height: 419px) and (max-width: 1099px)";
const SHORT_AND_WIDE = "chart (max-height: 419px) and (min-width: 1100px)";
const CRAMPED = "chart (max-width: 420px) and (max-height: 419px)";
const rule = `1px solid ${color.border}`;

export const frame = style({
  display: "flex",
  flexDirection: "column",
  flex: 1,
  minHeight: 0,
  container: "chart / size",
});
export const controls = style({
  display: "flex",
  flexWrap: "wrap",
  flexShrink: 0,
  gap: "2px 10px",
  padding: "5px 8px",
  borderBottom: rule,
  whiteSpace: "nowrap",
});
export const sideChoice = style({
  display: "none",
  marginLeft: "auto",
  "@container": { [SHORT]: { display: "block" }, [CRAMPED]: { display: "none" } },
});

export const body = style({
  display: "flex",
  flex: 1,
  minHeight: 0,
  "@container": { [NARROW_AND_TALL]: { flexDirection: "column" } },
});
export const plot = style({ position: "relative", flex: 1, minWidth: 0, minHeight: 0 });
export const canvas = style({
  position: "absolute",
  inset: "0 0 16px",
  selectors: { '&[data-drawn="false"]': { visibility: "hidden" } },
});
export const cover = style({
  position: "absolute",
  inset: 0,
  display: "flex",
  flexDirection: "column",
  justifyContent: "center",
});
export const footer = style({
  position: "absolute",
  inset: "auto 8px 3px",
  display: "flex",
  justifyContent: "space-between",
  gap: 8,
  overflow: "hidden",
  color: color.muted,
  fontSize: 10,
  whiteSpace: "nowrap",
});

export const activity = style({
  display: "flex",
  flexDirection: "column",
  flexShrink: 0,
  width: "clamp(188px, 26%, 250px)",
  borderLeft: rule,
  fontSize: size.tiny,
  "@container": {
    [NARROW_AND_TALL]: { flexDirection: "row", width: "auto", height: "38%", borderLeft: "none", borderTop: rule },
    [SHORT_AND_WIDE]: { flexDirection: "row", width: 430 },
    [CRAMPED]: { display: "none" },
  },
});
export const list = style({
  display: "flex",
  flexDirection: "column",
  flex: 1,
  minWidth: 0,
  minHeight: 0,
  "@container": { [SHORT]: { selectors: { '&[data-chosen="false"]': { display: "none" } } } },
});
export const listHeading = style({
  display: "flex",
  justifyContent: "space-between",
  padding: "6px 10px 3px",
  fontSize: size.tiny,
  fontWeight: 600,
});
export const listNote = style({ padding: "0 10px", color: color.muted });
export const rows = style({ padding: "0 10px 4px", overflowY: "auto", listStyle: "none", outlineOffset: -2 });

const row = { display: "grid", alignItems: "baseline", gap: 6, lineHeight: "18px", whiteSpace: "nowrap" } as const;
export const tradeRow = style({ ...row, gridTemplateColumns: "minmax(22px, auto) minmax(0, 1fr) auto" });
export const holderRow = style({ ...row, gridTemplateColumns: "minmax(0, 1fr) auto" });
export const mine = style({ color: color.accent, fontWeight: 600 });
