import { globalStyle, style } from "@vanilla-extract/css";
import { centredStack } from "../../ui/styles/layout.css";
import { color, radius, size } from "../../ui/styles/theme.css";
import { NARROW, panel } from "../PublicPage.css";

export const small = style({ color: color.muted, fontSize: size.small });

export const plans = style({
  display: "grid",
  gridTemplateColumns: "repeat(3, minmax(0, 1fr))",
  gap: 16,
  "@media": { [NARROW]: { gridTemplateColumns: "minmax(0, 1fr)" } },
});
export const plan = style([
  panel,
  {
    gap: 12,
    padding: 20,
    cursor: "pointer",
    selectors: {
      "&:hover": { borderColor: color.borderStrong },
      "&:has(:checked)": { borderColor: color.accent, boxShadow: `0 0 0 1px ${color.accent}` },
      "&:has(:focus-visible)": { outline: `2px solid ${color.accent}`, outlineOffset: 3 },
    },
  },
]);
export const radio = style({
  width: 18,
  height: 18,
  margin: "0 0 0 auto",
  accentColor: color.accentFill,
  ":focus-visible": { outline: "none" },
});
export const planName = style({ fontSize: 16, fontWeight: 600 });
export const price = style({ fontSize: 34, fontWeight: 650, letterSpacing: "-0.03em", lineHeight: 1.1 });
export const period = style({ color: color.muted, fontSize: 14, fontWeight: 400, letterSpacing: 0 });
export const features = style({
  display: "flex",
  flexDirection: "column",
  gap: 6,
  paddingTop: 12,
  borderTop: `1px solid ${color.border}`,
  fontSize: size.body,
});
export const feature = style({ display: "flex", gap: 8 });
export const tick = style({ marginTop: 2, color: color.accent });

export const checkout = style({
  display: "grid",
  gridTemplateColumns: "minmax(0, 5fr) minmax(0, 7fr)",
  gap: 16,
  "@media": { [NARROW]: { gridTemplateColumns: "minmax(0, 1fr)" } },
});
// On a phone the way to pay must be on the first screen.
globalStyle(`${checkout} ${features}`, { "@media": { [NARROW]: { display: "none" } } });
export const scan = style({
  display: "flex",
  alignItems: "center",
  gap: 20,
  "@media": { "(max-width: 560px)": { flexDirection: "column", textAlign: "center" } },
});
export const steps = style({ display: "flex", flexDirection: "column", gap: 10, minWidth: 0 });
export const progress = style({
  display: "flex",
  alignItems: "center",
  gap: 8,
  padding: "8px 12px",
  borderRadius: radius.medium,
  background: color.raised,
  fontSize: size.body,
});
export const otherWay = style([steps, { paddingTop: 14, borderTop: `1px solid ${color.border}` }]);
export const walletChoice = style({ flex: 1, width: "auto", minWidth: 160 });
export const outcome = style([centredStack, { gap: 14, margin: "auto", maxWidth: 380, padding: "24px 0" }]);
