import { style } from "@vanilla-extract/css";
import { color, radius } from "../../ui/styles/theme.css";
import { columns, NARROW } from "../PublicPage.css";

export const track = style({ height: 4, borderRadius: 2, background: color.borderStrong, overflow: "hidden" });
export const progress = style({ height: "100%", background: color.accent, transition: "width 0.2s" });
/** Tall enough for every step, so that Next stays under the pointer. */
export const step = style([columns, { minHeight: 400, "@media": { [NARROW]: { minHeight: 0 } } }]);
export const words = style({ display: "flex", flexDirection: "column", gap: 16 });
export const points = style({ display: "grid", gap: 12 });

export const keyList = style({ display: "grid", gap: 8, listStyle: "none" });
export const keyLine = style({
  display: "grid",
  gridTemplateColumns: "64px minmax(0, 1fr) 18px",
  alignItems: "center",
  gap: 12,
  padding: "10px 14px",
  border: `1px solid ${color.border}`,
  borderRadius: radius.large,
  background: color.surface,
  selectors: { '&[data-tried="true"]': { borderColor: color.accent } },
});
export const tick = style({ color: color.accent });
