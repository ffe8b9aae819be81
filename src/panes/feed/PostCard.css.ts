import { style, styleVariants } from "@vanilla-extract/css";
import { clipped, strong } from "../../ui/styles/text.css";
import { color, radius, size } from "../../ui/styles/theme.css";

const underlineOnHover = { ":hover": { textDecoration: "underline" } };

export const card = style({ display: "flex", flexDirection: "column", gap: 6, padding: "10px 12px 8px 14px" });
const TIER_COLORS = { 1: color.tier1, 2: color.tier2, 3: color.tier3 };
/** On the right, since the cursor has the left edge. */
export const tierEdge = styleVariants(TIER_COLORS, (shade) => ({ boxShadow: `inset -3px 0 0 ${shade}` }));
export const tierChip = styleVariants(TIER_COLORS, (shade) => ({
  selectors: { "&&": { background: "none", boxShadow: `inset 0 0 0 1px ${shade}`, color: shade } },
}));
export const reasons = style({ color: color.notice, fontSize: size.small, fontWeight: 500 });
export const highlighted = style({
  borderRadius: 2,
  background: color.noticeWash,
  boxShadow: `0 0 0 1px ${color.noticeWash}`,
  color: color.notice,
  fontWeight: 600,
});
export const header = style({ display: "flex", gap: 10 });
export const line = style({ display: "flex", alignItems: "center", gap: 5, minWidth: 0 });
export const meta = style({ color: color.muted, fontSize: size.small });
/** Its height is fixed, since the score arrives after the post. */
export const score = style([
  clipped,
  {
    height: 14,
    margin: "-3px 0 -4px",
    color: color.muted,
    fontSize: size.tiny,
    lineHeight: "14px",
    fontVariantNumeric: "normal",
    letterSpacing: -0.15,
  },
]);
export const figure = style({ whiteSpace: "nowrap" });
export const name = style([strong, clipped, underlineOnHover]);
/** Shrinks before the name does. */
export const handle = style([meta, { flex: "1 1 0" }]);
export const quietLink = style([meta, underlineOnHover]);
export const smartCount = style([
  quietLink,
  clipped,
  { padding: 0, border: "none", background: "none", cursor: "pointer" },
]);
export const source = style({
  display: "grid",
  placeItems: "center end",
  width: 18,
  height: 18,
  ":hover": { color: color.text },
});
export const badge = styleVariants(
  { Person: color.accent, Business: color.notice, Government: color.muted },
  (shade) => ({
    color: shade,
  }),
);

export const replyTo = style([quietLink, clipped, { alignSelf: "flex-start", flexShrink: 0, maxWidth: "100%" }]);
export const text = style({
  whiteSpace: "pre-wrap",
  overflowWrap: "anywhere",
  unicodeBidi: "plaintext",
  fontVariantNumeric: "normal",
});
export const description = style([text, { marginTop: 4, fontSize: size.small }]);
export const clickable = style({ cursor: "pointer" });
export const cut = style({
  maxHeight: "8lh",
  overflow: "hidden",
});
export const showAll = style({ alignSelf: "flex-start" });
/** Underlined, so that colour is not the only cue. */
export const entity = style({
  color: color.accent,
  textDecoration: "underline",
  textDecorationColor: color.borderStrong,
  textUnderlineOffset: 2,
  ":hover": { textDecorationColor: "currentColor" },
});
export const quote = style({
  display: "flex",
  flexDirection: "column",
  gap: 4,
  margin: 0,
  padding: "7px 10px",
  border: `1px solid ${color.border}`,
  borderRadius: radius.medium,
  fontSize: size.small,
});

export const armed = style([line, { height: 24, fontSize: size.small }]);
export const actions = style({ display: "flex", alignItems: "center", flexWrap: "wrap", gap: 4 });
export const action = style([
  meta,
  {
    display: "inline-flex",
    alignItems: "center",
    gap: 4,
    height: 24,
    paddingRight: 8,
    ":hover": { color: color.text },
  },
]);
export const copy = style({ selectors: { "&&": { gap: 4, padding: "0 4px", fontWeight: 400 } } });
/** In a narrow pane the icon stands alone, so that a post's buttons keep to one line. */
export const copyLabel = style({
  "@container": { "(max-width: 345px)": { position: "absolute", clipPath: "inset(50%)", pointerEvents: "none" } },
});
export const timestamp = style([quietLink, { marginLeft: "auto" }]);
export const searches = style({ display: "flex", gap: 4, marginLeft: "auto" });
export const whenWide = style({ "@container": { "(max-width: 540px)": { display: "none" } } });

export const hoverCard = style({
  zIndex: 16,
  width: 320,
  maxWidth: "calc(100vw - 16px)",
  padding: 12,
  border: `1px solid ${color.borderStrong}`,
  borderRadius: radius.large,
  background: color.surface,
  boxShadow: color.shadow,
});
