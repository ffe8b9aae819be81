import { style } from "@vanilla-extract/css";
import { SMALL_SCREEN } from "../../ui/styles/breakpoints";
import { color, size } from "../../ui/styles/theme.css";

export const bar = style({
  display: "flex",
  alignItems: "center",
  flexShrink: 0,
  height: 32,
  padding: "0 2px",
  overflowX: "clip",
  fontSize: size.small,
  whiteSpace: "nowrap",
  "@media": { [SMALL_SCREEN]: { flexWrap: "wrap", height: "auto", minHeight: 32, rowGap: 2, padding: "4px 2px" } },
});
export const section = style({
  flexShrink: 0,
  padding: "0 12px",
  borderRight: `1px solid ${color.border}`,
  color: color.muted,
  "@media": {
    [SMALL_SCREEN]: { flexShrink: 1, padding: "0 8px", border: 0, overflow: "hidden", textOverflow: "ellipsis" },
  },
});
export const sources = style([
  section,
  {
    borderWidth: "0 1px 0 0",
    background: "none",
    cursor: "pointer",
    // Room for any delay, so that the hints beside it keep still as it ticks.
    minWidth: 134,
    "@media": { [SMALL_SCREEN]: { minWidth: 0, borderWidth: 0 } },
  },
]);
/** It is cut short before any warning in the bar is. */
export const preset = style([
  section,
  {
    flexShrink: 1,
    minWidth: 170,
    borderWidth: "0 1px 0 0",
    background: "none",
    cursor: "pointer",
    overflow: "hidden",
    textOverflow: "ellipsis",
    whiteSpace: "nowrap",
  },
]);
export const saleTerms = style({ marginLeft: 10, paddingLeft: 6, borderLeft: `1px solid ${color.border}` });
export const end = style({ display: "flex", marginLeft: "auto", paddingRight: 6 });
export const figure = style({ color: color.text, fontWeight: 500, unicodeBidi: "isolate" });
/** On a phone the warnings move to a second line and a long name is cut, but never the balance. */
export const funds = style([section, { display: "flex", "@media": { [SMALL_SCREEN]: { flexShrink: 0 } } }]);
export const walletName = style([
  figure,
  { "@media": { [SMALL_SCREEN]: { maxWidth: "22vw", overflow: "hidden", textOverflow: "ellipsis" } } },
]);
export const balance = style({ whiteSpace: "pre" });
/** Words that a narrow bar does without, to keep room for the keys. The tooltip has them. */
export const spare = style({ "@media": { "(max-width: 1499px)": { display: "none" } } });
