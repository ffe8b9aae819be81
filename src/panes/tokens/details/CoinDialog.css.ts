import { style } from "@vanilla-extract/css";
import { color, size } from "../../../ui/styles/theme.css";

/** These reach the dialog's edges, and do their own scrolling. */
const edgeToEdge = { display: "flex", flexDirection: "column", minHeight: 0, margin: "0 -20px -20px" } as const;

export const list = style({
  ...edgeToEdge,
  height: "56vh",
  borderTop: `1px solid ${color.border}`,
  containerType: "inline-size",
});

export const details = style({
  ...edgeToEdge,
  gap: 16,
  padding: "0 20px 20px",
  overflowY: "auto",
  fontSize: size.small,
  ":focus-visible": { outline: "none" },
});
export const section = style({ display: "flex", flexDirection: "column", gap: 5 });
export const heading = style({ fontSize: size.body, fontWeight: 600 });
export const warnings = style({ display: "flex", flexDirection: "column", gap: 4, listStyle: "none" });

export const figure = style({
  display: "grid",
  gridTemplateColumns: "72px 56px minmax(0, 1fr)",
  gap: 10,
  padding: "5px 0",
  borderTop: `1px solid ${color.border}`,
});
export const value = style({ fontWeight: 600, textAlign: "right" });
export const definition = style({ color: color.muted });
export const wallets = style({
  display: "grid",
  gridTemplateColumns: "repeat(auto-fill, minmax(140px, 1fr))",
  color: color.text,
  listStyle: "none",
});

export const prose = style({ overflowWrap: "anywhere" });
export const link = style({ color: color.accent, textDecoration: "underline" });
export const footLink = style([link, { alignSelf: "center", marginRight: 6, fontSize: size.small }]);
