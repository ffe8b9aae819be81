import { style } from "@vanilla-extract/css";
import { recipe } from "@vanilla-extract/recipes";
import { color, radius, size } from "../../ui/styles/theme.css";

const column = { display: "flex", flexDirection: "column", gap: 2, overflowY: "auto" } as const;

export const navigation = recipe({
  base: { flexShrink: 0 },
  variants: {
    shape: {
      rail: { ...column, width: 64, padding: "2px 12px" },
      open: {
        ...column,
        width: 160,
        padding: "2px 8px",
        "@media": { "(min-width: 1280px)": { width: 240 }, "(min-width: 1920px)": { width: 320 } },
      },
      drawer: column,
      tabs: { display: "flex", padding: "0 4px 4px" },
    },
  },
});

const wide = { gap: 10, padding: "0 10px" };
export const link = recipe({
  base: {
    position: "relative",
    display: "flex",
    alignItems: "center",
    flexShrink: 0,
    height: 38,
    borderRadius: radius.medium,
    color: color.muted,
    fontWeight: 500,
    ":hover": { color: color.text },
    ":focus-visible": { outlineOffset: -2 },
    selectors: { '&[aria-current="page"]': { background: color.accentWash, color: color.accent } },
  },
  variants: {
    shape: {
      rail: { justifyContent: "center" },
      open: wide,
      drawer: { ...wide, height: 44, fontSize: size.large },
      tabs: { flex: 1, flexDirection: "column", justifyContent: "center", gap: 2, height: 48, fontSize: size.tiny },
    },
  },
});

export const corner = style({ position: "absolute", top: 0, left: "calc(50% + 2px)", display: "flex" });
export const keys = style({ display: "none", "@media": { "(min-width: 1280px)": { display: "flex" } } });

export const drawer = style({
  position: "fixed",
  inset: "0 auto 0 0",
  zIndex: 21,
  display: "flex",
  flexDirection: "column",
  gap: 8,
  width: 260,
  padding: 10,
  overflowY: "auto",
  background: color.surface,
  boxShadow: color.shadow,
});
export const drawerHead = style({ display: "flex", justifyContent: "space-between", padding: "4px 0 4px 10px" });
