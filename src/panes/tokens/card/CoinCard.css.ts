import { style } from "@vanilla-extract/css";
import { color, radius, size } from "../../../ui/styles/theme.css";
import { tool } from "../CoinControls.css";

const CRAMPED = "(max-width: 320px)";
const MEDIUM = "(min-width: 400px)";
const WIDE = "(min-width: 700px)";
const areas = (...rows: string[]): string => rows.map((row) => `"${row}"`).join(" ");
const line = { display: "flex", alignItems: "center", minWidth: 0, whiteSpace: "nowrap" } as const;

export const card = style({
  display: "grid",
  gridTemplateColumns: "40px minmax(0, 1fr) auto",
  gridTemplateAreas: areas(
    "picture title buy",
    "picture origin origin",
    "figures figures curve",
    "shares shares shares",
    "risk risk risk",
  ),
  alignItems: "center",
  gap: "3px 8px",
  padding: "7px 10px 8px 14px",
  fontSize: size.small,
  "@container": {
    [MEDIUM]: {
      gridTemplateColumns: "40px minmax(0, 1fr) auto auto",
      gridTemplateAreas: areas(
        "picture title title buy",
        "picture origin figures figures",
        "shares shares shares curve",
        "risk risk risk risk",
      ),
    },
    [WIDE]: {
      gridTemplateColumns: "40px 290px minmax(0, 1fr) auto",
      gridTemplateAreas: areas("picture title figures buy", "picture origin shares curve", ". risk risk risk"),
    },
  },
});

export const picture = style({ gridArea: "picture", display: "flex" });
export const title = style({ ...line, gridArea: "title", gap: 4, fontSize: size.body });
export const names = style({ ...line, gap: 6, marginRight: 2, ":hover": { textDecoration: "underline" } });
export const symbol = style({ flexShrink: 0, maxWidth: "100%" });
export const buy = style({ gridArea: "buy", minWidth: 76 });
/** Hidden in a cramped pane to make room for the symbol. Its key still works. */
export const spareTool = style([tool, { "@container": { [CRAMPED]: { selectors: { "&&": { display: "none" } } } } }]);

export const origin = style({
  ...line,
  gridArea: "origin",
  gap: 4,
  overflow: "hidden",
  color: color.muted,
  fontSize: size.tiny,
});
export const age = style({ minWidth: 22 });

export const figures = style({
  ...line,
  gridArea: "figures",
  gap: 6,
  "@container": { [CRAMPED]: { gap: 2, fontSize: size.tiny } },
});
export const figure = style({
  minWidth: 58,
  selectors: { "&:first-child": { minWidth: 70 } },
  "@container": { [CRAMPED]: { selectors: { "&&": { minWidth: 0, marginRight: 5 } } } },
});
export const holders = style({ ...line, gap: 4, minWidth: 38 });

export const shares = style({
  ...line,
  gridArea: "shares",
  gap: 3,
  overflow: "hidden",
  "@container": { [CRAMPED]: { flexWrap: "wrap" } },
});
export const badge = style({
  flex: "1 1 auto",
  maxWidth: 86,
  padding: "0 4px",
  borderRadius: radius.small,
  boxShadow: `inset 0 0 0 1px ${color.border}`,
  fontSize: size.tiny,
  lineHeight: "18px",
  textAlign: "center",
  "@container": { "(min-width: 440px)": { flexBasis: 0 }, [CRAMPED]: { flexBasis: "40%", maxWidth: "none" } },
});

export const curve = style({ ...line, gridArea: "curve", justifyContent: "flex-end", gap: 4, fontSize: size.tiny });
export const track = style({ flex: 1, height: 4, overflow: "hidden", borderRadius: 2, background: color.border });
export const progress = style({ display: "block", height: "100%", background: color.accent, transformOrigin: "left" });
export const curvePercent = style({ width: 26, color: color.muted, textAlign: "right" });

export const risk = style({ ...line, gridArea: "risk", gap: 3 });
export const warning = style({
  padding: "0 6px",
  overflow: "hidden",
  borderRadius: radius.small,
  background: color.raised,
  color: color.notice,
  fontSize: size.tiny,
  lineHeight: "18px",
  textOverflow: "ellipsis",
});

export const evidence = style({
  ...line,
  gridColumn: "1 / -1",
  gap: 5,
  height: 18,
  color: color.muted,
  fontSize: size.tiny,
  "@container": { [WIDE]: { gridColumnStart: 2 } },
});
export const certain = style({ color: color.text, fontWeight: 600 });
