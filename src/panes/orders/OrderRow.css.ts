import { style } from "@vanilla-extract/css";
import { color, size } from "../../ui/styles/theme.css";

const NARROW = "(min-width: 410px)";
const MIDDLING = "(min-width: 480px)";
const WIDE = "(min-width: 760px)";

export const order = style({ padding: "6px 14px", fontSize: size.small });
export const line = style({
  display: "grid",
  gridTemplateColumns: "26px minmax(0, 1fr) auto 56px",
  alignItems: "center",
  gap: 8,
  whiteSpace: "nowrap",
  "@container": {
    [NARROW]: { gridTemplateColumns: "56px 26px minmax(0, 1fr) 80px 56px" },
    [MIDDLING]: { gridTemplateColumns: "56px 26px minmax(0, 1fr) 52px 80px 56px" },
    [WIDE]: { gridTemplateColumns: "56px 26px minmax(0, 3fr) minmax(0, 2fr) 80px 60px 52px 84px 96px 56px" },
  },
});
export const time = style({ display: "none", "@container": { [NARROW]: { display: "block" } } });
/** Gives its room to the ticker, which a paper order shares with its mark. */
export const unit = style({ display: "none", "@container": { [NARROW]: { display: "inline" } } });
export const middling = style({ display: "none", "@container": { [MIDDLING]: { display: "block" } } });
export const wide = style({ display: "none", "@container": { [WIDE]: { display: "block" } } });
export const amount = style({ textAlign: "right" });
export const status = style({ justifySelf: "end", textTransform: "capitalize" });
export const note = style({ marginTop: 2, color: color.muted, fontSize: size.tiny, overflowWrap: "anywhere" });
