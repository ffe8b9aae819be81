import { globalStyle } from "@vanilla-extract/css";
import { color, font, size } from "./theme.css";

globalStyle("*, *::before, *::after", {
  boxSizing: "border-box",
  scrollbarWidth: "thin",
  scrollbarColor: `${color.borderStrong} transparent`,
  "@media": {
    "(prefers-reduced-motion: reduce)": { animationDuration: "0s !important", transitionDuration: "0s !important" },
  },
});
globalStyle("html, body, #root", { height: "100%" });
globalStyle("body", {
  margin: 0,
  background: color.canvas,
  color: color.text,
  font: `${size.body}/1.45 ${font.text}`,
  // Figures keep their width as they tick.
  fontVariantNumeric: "tabular-nums",
  // The font would draw the x in an address such as "9x1" as a multiplication sign.
  fontVariantLigatures: "no-contextual",
  WebkitFontSmoothing: "antialiased",
});
globalStyle("h1, h2, h3, p, dl, dd, ul, ol, figure", { margin: 0, padding: 0 });
globalStyle("button, input, select, textarea", { font: "inherit", color: "inherit" });
globalStyle("a", { color: "inherit", textDecoration: "none" });
// Drawings stay within their boxes anyway, and every clipped box adds to the cost of each frame.
globalStyle("svg", { flexShrink: 0, overflow: "visible" });
globalStyle(":focus-visible", { outline: `2px solid ${color.accent}`, outlineOffset: 1 });
