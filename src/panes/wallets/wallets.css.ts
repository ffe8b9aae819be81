import { style } from "@vanilla-extract/css";
import { color, size } from "../../ui/styles/theme.css";

const NO_KEYBOARD = "(max-width: 600px), (hover: none)";

export const toolbar = style({
  display: "flex",
  alignItems: "center",
  flexWrap: "wrap",
  gap: 6,
  padding: "8px 14px",
  borderBottom: `1px solid ${color.border}`,
});
export const heading = style({ marginRight: "auto", fontSize: size.body, fontWeight: 600 });
export const keyHint = style({ display: "contents", "@media": { [NO_KEYBOARD]: { display: "none" } } });
export const legend = style({
  display: "grid",
  gridTemplateColumns: "repeat(auto-fill, minmax(112px, 1fr))",
  gap: "4px 6px",
  marginTop: "auto",
  padding: "6px 14px",
  borderTop: `1px solid ${color.border}`,
  color: color.muted,
  fontSize: size.tiny,
  "@media": { [NO_KEYBOARD]: { display: "none" } },
});

export const card = style({ display: "flex", flexDirection: "column", gap: 4, padding: "10px 14px" });
export const balance = style({ marginLeft: "auto", flexShrink: 0, fontSize: size.large, fontWeight: 600 });
export const unit = style({ color: color.muted, fontSize: size.small, fontWeight: 400 });
export const facts = style({
  display: "flex",
  alignItems: "center",
  flexWrap: "wrap",
  gap: "2px 12px",
  color: color.muted,
  fontSize: size.small,
});
export const actions = style({ display: "flex", flexWrap: "wrap", gap: 4, marginTop: 4 });
export const address = style({ overflowWrap: "anywhere", minWidth: 0 });

export const amount = style({ display: "grid", gridTemplateColumns: "minmax(0, 1fr) auto", gap: 8 });
/** Level with the field's input, below its label. */
export const max = style({ marginTop: `calc(${size.small} * 1.45 + 4px)` });
