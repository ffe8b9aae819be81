import { globalStyle, style } from "@vanilla-extract/css";
import { color, radius, size } from "../ui/styles/theme.css";

export const NARROW = "(max-width: 860px)";
const PHONE = "(max-width: 480px)";

export const page = style({
  display: "flex",
  flexDirection: "column",
  minHeight: "100%",
  background: `radial-gradient(70% 520px at 50% 0, ${color.accentWash}, transparent) no-repeat`,
  fontSize: 14,
  // Tabular figures widen the hyphens in prose.
  fontVariantNumeric: "normal",
  // The terminal fills a large monitor with panes; these pages grow instead.
  "@media": { "(min-width: 2000px) and (min-height: 1150px)": { zoom: 1.4 } },
});
export const header = style({
  display: "flex",
  alignItems: "center",
  gap: 10,
  width: "min(1120px, 100%)",
  height: 64,
  margin: "0 auto",
  padding: "0 24px",
  "@media": { [PHONE]: { gap: 8, padding: "0 16px" } },
});
export const navigation = style({
  display: "flex",
  gap: 4,
  marginLeft: "auto",
  "@media": { [PHONE]: { gap: 2, fontSize: size.small } },
});
globalStyle(`${navigation} > *`, { "@media": { [PHONE]: { padding: "0 7px" } } });
export const main = style({
  display: "flex",
  flexDirection: "column",
  justifyContent: "center",
  flex: 1,
  gap: 28,
  width: "100%",
  margin: "0 auto",
  padding: 24,
  "@media": { [PHONE]: { padding: 16 } },
});
export const footer = style({ padding: "16px 24px", color: color.muted, fontSize: size.small, textAlign: "center" });

export const heading = style({
  fontSize: "clamp(24px, 3vw, 32px)",
  fontWeight: 650,
  letterSpacing: "-0.025em",
  lineHeight: 1.15,
});
export const lead = style({ color: color.muted, fontSize: 16, lineHeight: 1.55 });
export const panel = style({
  display: "flex",
  flexDirection: "column",
  gap: 16,
  minWidth: 0,
  padding: 24,
  border: `1px solid ${color.border}`,
  borderRadius: radius.large,
  background: color.surface,
  "@media": { [PHONE]: { padding: 16 } },
});
export const columns = style({
  display: "grid",
  gridTemplateColumns: "repeat(2, minmax(0, 1fr))",
  alignItems: "center",
  gap: 48,
  "@media": { [NARROW]: { gridTemplateColumns: "minmax(0, 1fr)", gap: 28 } },
});
export const centred = style({ display: "grid", placeContent: "center", gap: 16, height: "100%", padding: 16 });
export const actions = style({ display: "flex", alignItems: "center", flexWrap: "wrap", gap: 10 });
export const subheading = style({ fontSize: 16, fontWeight: 600, letterSpacing: "-0.01em" });
