import { createVar, globalStyle, style } from "@vanilla-extract/css";
import { BAR_ENDS, NARROW_BAR, SMALL_SCREEN } from "../styles/breakpoints";
import { color, font, radius, size } from "../styles/theme.css";

const leftEnd = createVar();
export const width = `min(720px, 100vw - ${leftEnd} - ${BAR_ENDS.right}px)`;
/** In the middle of the top bar, or as near to it as the bar's controls allow. */
export const toaster = style({
  vars: { [leftEnd]: `${BAR_ENDS.left}px` },
  "@media": {
    [NARROW_BAR]: { vars: { [leftEnd]: `${BAR_ENDS.narrowLeft}px` } },
    [SMALL_SCREEN]: { vars: { [leftEnd]: "42px" } },
    [`not all and ${SMALL_SCREEN}`]: { selectors: { "&&&": { left: `max(50%, ${leftEnd} + var(--width) / 2)` } } },
  },
});

export const inPlaceOfToasts = style({
  position: "fixed",
  top: 4,
  left: "50%",
  zIndex: 100,
  translate: "-50%",
  borderRadius: radius.medium,
  background: color.surface,
});

export const toast = style({
  display: "flex",
  alignItems: "center",
  gap: 10,
  width: "var(--width)",
  // Sonner pins the height that it first measured.
  height: "auto !important",
  padding: "3px 14px",
  minHeight: 42,
  border: `1px solid ${color.borderStrong}`,
  borderRadius: radius.large,
  background: color.raised,
  boxShadow: color.shadow,
  color: color.text,
  font: `${size.body}/1.4 ${font.text}`,
  fontVariantLigatures: "inherit",
  selectors: { '&[data-type="error"]': { borderColor: color.loss, background: color.lossWash } },
});
/**
 * A toast ends within the top bar. An error, whose cause must be read, may reach down to a pane's first row. Hovering, a
 * tap or the focus shows the rest.
 */
const clamped = style({
  display: "-webkit-box",
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- line clamping still needs it
  WebkitBoxOrient: "vertical",
  WebkitLineClamp: 1,
  maxHeight: "60vh",
  overflow: "hidden",
  overflowWrap: "anywhere",
  "@media": {
    [`not all and ${SMALL_SCREEN}`]: { selectors: { '[data-type="error"] &, &:only-child': { WebkitLineClamp: 2 } } },
  },
  selectors: { "[data-sonner-toaster]:is(:hover, :focus-within) &&": { WebkitLineClamp: "unset", overflowY: "auto" } },
});
export const title = style([clamped, { fontWeight: 600 }]);
export const description = style([clamped, { color: color.muted, fontSize: size.small }]);
export const content = style({ flex: 1, minWidth: 0 });
export const icon = style({
  position: "relative",
  display: "flex",
  flexShrink: 0,
  width: 16,
  height: 16,
  color: color.accent,
});
// On a phone Sonner takes the left offset for both sides.
globalStyle(`[data-sonner-toaster] ${toast}${toast}`, {
  "@media": { "(max-width: 600px)": { width: "calc(100% - var(--mobile-offset-left) - var(--mobile-offset-right))" } },
});
globalStyle(`${toast}[data-type="error"] ${icon}`, { color: color.loss });
globalStyle("[data-sonner-toaster]:focus-visible", { outline: "none" });
globalStyle(`[data-sonner-toaster]:focus-visible ${toast}`, { outline: `2px solid ${color.accent}` });
