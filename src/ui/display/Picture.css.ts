import { recipe } from "@vanilla-extract/recipes";
import { color, radius } from "../styles/theme.css";

export const picture = recipe({
  base: {
    display: "inline-grid",
    placeItems: "center",
    flexShrink: 0,
    overflow: "hidden",
    objectFit: "cover",
    background: color.raised,
    boxShadow: `inset 0 0 0 1px ${color.border}`,
    color: color.muted,
    fontWeight: 600,
  },
  variants: { shape: { round: { borderRadius: "50%" }, square: { borderRadius: radius.medium } } },
});
