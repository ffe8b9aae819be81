import { style } from "@vanilla-extract/css";
import { color, font, size } from "../../ui/styles/theme.css";

export const number = style({ color: color.muted, fontFamily: font.mono, fontSize: size.tiny });
export const coin = style({ display: "flex", alignItems: "center", flex: 1, gap: 5, containerType: "inline-size" });
export const picture = style({ display: "flex", "@container": { "(max-width: 95px)": { display: "none" } } });
/** Gives way sooner, where a namesake or the mark of paper needs the room. */
export const crowdedPicture = style({ display: "flex", "@container": { "(max-width: 140px)": { display: "none" } } });
export const symbol = style({
  flexShrink: 0,
  maxWidth: "100%",
  fontWeight: 600,
  // Leaves room for the mark of a paper position, which must never be cut off.
  selectors: { "[data-paper=true] > &": { flexShrink: 1 } },
});
export const name = style({ "@container": { "(max-width: 150px)": { display: "none" } } });
/** A fixed width, so that the arrows line up. */
export const entry = style({ flexShrink: 0, width: 44, color: color.muted });
export const post = style({ padding: 0, border: 0, background: "none", cursor: "pointer" });

export const actions = style({
  display: "flex",
  alignItems: "center",
  flexWrap: "wrap",
  flexShrink: 0,
  gap: "2px 8px",
  padding: "3px 10px",
  borderTop: `1px solid ${color.border}`,
  fontSize: size.small,
});
export const facts = style({ flex: "1 1 200px" });
export const warning = style({ flexBasis: "100%" });
