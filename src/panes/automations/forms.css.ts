import { style } from "@vanilla-extract/css";
import { input } from "../../ui/forms/form.css";
import { color, radius, size } from "../../ui/styles/theme.css";

export const editor = style({
  display: "grid",
  gridTemplateColumns: "minmax(0, 1fr) 250px",
  alignItems: "start",
  gap: 20,
  "@media": { "(max-width: 700px)": { gridTemplateColumns: "minmax(0, 1fr)" } },
});
export const levels = style({
  display: "grid",
  gridTemplateColumns: "92px minmax(0, 1fr) minmax(0, 1fr)",
  alignItems: "center",
  gap: "4px 8px",
  fontSize: size.small,
});
export const cell = style([input, { height: 28 }]);
export const across = style({ gridColumn: "2 / -1" });
export const gap = style({ gridColumn: "1 / -1", height: 1, margin: "3px 0", background: color.border });
export const pairs = style({ display: "grid", gridTemplateColumns: "1fr 1fr", alignItems: "start", gap: 12 });

export const preview = style({
  display: "flex",
  flexDirection: "column",
  gap: 8,
  padding: 12,
  borderRadius: radius.medium,
  background: color.raised,
  fontSize: size.small,
});
export const rung = style({ display: "grid", gridTemplateColumns: "1fr auto 76px", gap: 8, textAlign: "right" });
export const left = style({ textAlign: "left" });
export const track = style({ display: "flex", gap: 2, height: 8, borderRadius: 2, overflow: "hidden" });
export const sold = style({ background: color.accentFill });
export const kept = style({ background: color.borderStrong });

/** Stays above the buttons, however the dialog is scrolled. The shadow hides what scrolls by in the padding below it. */
export const inSight = style({
  position: "sticky",
  bottom: 0,
  paddingTop: 8,
  background: color.surface,
  boxShadow: `0 12px 0 12px ${color.surface}`,
});
