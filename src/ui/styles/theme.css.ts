import { assignVars, createGlobalTheme, createThemeContract, globalStyle } from "@vanilla-extract/css";

const dark = {
  canvas: "#090b0f",
  surface: "#101319",
  raised: "#181c24",
  border: "#232935",
  borderStrong: "#3a4354",
  text: "#e8ebf1",
  muted: "#9aa4b5",
  accent: "#93a4ff",
  accentFill: "#4f5fe8",
  accentWash: "#1a2038",
  onAccent: "#ffffff",
  gain: "#4fd69c",
  loss: "#ff8585",
  lossWash: "#32191d",
  notice: "#f5cf5b",
  noticeWash: "#2c2612",
  tier1: "#f0a3ff",
  tier2: "#6fd3ee",
  tier3: "#dcb896",
  scrim: "rgb(3 4 8 / 62%)",
  shadow: "0 16px 48px rgb(0 0 0 / 55%)",
};

const light: typeof dark = {
  canvas: "#eceef3",
  surface: "#ffffff",
  raised: "#f3f5f9",
  border: "#dde1e9",
  borderStrong: "#b4bccb",
  text: "#161a22",
  muted: "#565f70",
  accent: "#3a49cf",
  accentFill: "#4453dc",
  accentWash: "#edf0ff",
  onAccent: "#ffffff",
  gain: "#0a7347",
  loss: "#bf2430",
  lossWash: "#fdecee",
  notice: "#7d5a00",
  noticeWash: "#fdf3d0",
  tier1: "#951bab",
  tier2: "#0a6580",
  tier3: "#7f4e1f",
  scrim: "rgb(22 26 34 / 32%)",
  shadow: "0 16px 48px rgb(22 26 34 / 20%)",
};

/** Every pair of text and background here meets WCAG AA. `gain` and `loss` are for money, and never the only cue. */
export const color = createThemeContract(dark);

export const { font, size, radius } = createGlobalTheme(":root", {
  font: {
    text: '"Inter Variable", system-ui, sans-serif',
    mono: '"JetBrains Mono Variable", ui-monospace, monospace',
  },
  size: { tiny: "11px", small: "12px", body: "13px", large: "15px", title: "20px" },
  radius: { small: "4px", medium: "6px", large: "10px" },
});

globalStyle(":root", {
  vars: assignVars(color, light),
  colorScheme: "light",
  // Until the script has set a class, the system decides, so the page never flashes the wrong theme.
  "@media": { "(prefers-color-scheme: dark)": { vars: assignVars(color, dark), colorScheme: "dark" } },
});
globalStyle(":root.light", { vars: assignVars(color, light), colorScheme: "light" });
globalStyle(":root.dark", { vars: assignVars(color, dark), colorScheme: "dark" });

// While a paper wallet is active, the whole terminal changes its accent and its ground.
const { canvas, accent, accentFill, accentWash } = color;
const paperTint = { canvas, accent, accentFill, accentWash };
globalStyle(":root.light.paper", {
  vars: assignVars(paperTint, { canvas: "#f2e3f6", accent: "#861c9e", accentFill: "#9527b0", accentWash: "#fbeeff" }),
});
globalStyle(":root.dark.paper", {
  vars: assignVars(paperTint, { canvas: "#1d0e23", accent: "#eba0ff", accentFill: "#9527b0", accentWash: "#2c1734" }),
});
