import { style } from "@vanilla-extract/css";
import { SMALL_SCREEN } from "../../ui/styles/breakpoints";
import { color, size } from "../../ui/styles/theme.css";

export const card = style({ display: "flex", flexDirection: "column", gap: 6, padding: "6px 12px 6px 14px" });
export const line = style({
  display: "flex",
  alignItems: "center",
  gap: 6,
  minWidth: 0,
  overflow: "hidden",
  whiteSpace: "nowrap",
});
export const subline = style([line, { flexWrap: "wrap", rowGap: 2, color: color.muted, fontSize: size.small }]);
export const symbol = style({ flexShrink: 0, maxWidth: "70%", fontWeight: 600 });
export const outLink = style({ display: "flex", padding: 3, color: color.muted, ":hover": { color: color.text } });
export const worth = style({ flexShrink: 0, minWidth: 64, textAlign: "right" });
export const change = style({ fontSize: size.small });

export const tiles = style({
  display: "grid",
  gridTemplateColumns: "repeat(3, minmax(0, 1fr))",
  gap: "2px 8px",
  fontSize: size.small,
  lineHeight: 1.35,
  "@container": {
    "(min-width: 720px)": { gridTemplateColumns: "repeat(6, minmax(0, 1fr))" },
    "(max-width: 350px)": { gridTemplateColumns: "repeat(2, minmax(0, 1fr))" },
  },
});

export const foot = style({
  display: "flex",
  alignItems: "center",
  flexWrap: "wrap",
  gap: "4px 8px",
  paddingBottom: 2,
});
export const seller = style({ display: "flex", flexWrap: "wrap", gap: 4, marginLeft: "auto" });
const forThumbs = { "@media": { [SMALL_SCREEN]: { selectors: { "&&": { height: 36, padding: "0 12px" } } } } };
export const exitsButton = style(forThumbs);
export const share = style({ selectors: { "&&": { padding: "0 5px" } }, ...forThumbs });
/** Gives way under a narrow table, so that the buttons keep to one line. */
export const spareShare = style({
  "@container": { "(max-width: 560px)": { selectors: { '&&[aria-pressed="false"]': { display: "none" } } } },
});
/** As wide as its longest label, so that the chips stay under the pointer. */
export const sellButton = style({ minWidth: 80, ...forThumbs });
