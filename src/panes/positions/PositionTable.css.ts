import { style } from "@vanilla-extract/css";
import { color, font, size } from "../../ui/styles/theme.css";

export const number = style({ color: color.muted, fontFamily: font.mono, fontSize: size.tiny });
export const coin = style({ display: "flex", alignItems: "center", flex: 1, gap: 4, containerType: "inline-size" });
export const picture = style({ display: "flex", "@container": { "(max-width: 119px)": { display: "none" } } });
export const symbol = style({
  flexShrink: 0,
  maxWidth: "100%",
  fontWeight: 600,
  // Leaves room for the mark of a paper position, which must never be cut off.
  selectors: { "[data-paper=true] > &": { flexShrink: 1 } },
});
export const namesake = style({ color: color.muted, fontSize: size.tiny });
/** Takes only what the symbol leaves. */
export const name = style([namesake, { flex: "1 1 0", "@container": { "(max-width: 119px)": { display: "none" } } }]);
export const mark = style({ display: "flex", flexShrink: 0, marginLeft: "auto", color: color.notice });
/** A fixed width, so that the arrows line up. */
export const entry = style({ flexShrink: 0, width: 43, color: color.muted, textAlign: "right" });
export const arrow = style({ margin: "0 -1px", color: color.muted });
/** No chip, so that the positions in trouble stand out. */
export const calm = style({ color: color.muted, fontSize: size.tiny });
export const post = style({ padding: 0, border: 0, background: "none", cursor: "pointer" });

export const actions = style({
  display: "flex",
  alignItems: "center",
  flexWrap: "wrap",
  flexShrink: 0,
  gap: "2px 4px",
  padding: "3px 10px",
  borderTop: `1px solid ${color.border}`,
  fontSize: size.small,
});
export const facts = style({ flex: "1 1 0", "@container": { "(max-width: 400px)": { display: "none" } } });
export const warning = style({ flexBasis: "100%" });
