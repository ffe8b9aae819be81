import { style } from "@vanilla-extract/css";
import { color, radius, size } from "../../ui/styles/theme.css";

/** Floats, so that its appearing or disappearing cannot move a buy button under a finger. */
export const banner = style({
  position: "fixed",
  zIndex: 15,
  insetInline: 8,
  bottom: "calc(96px + env(safe-area-inset-bottom))",
  display: "flex",
  alignItems: "center",
  gap: 8,
  maxWidth: 480,
  marginInline: "auto",
  padding: "8px 8px 8px 12px",
  border: `1px solid ${color.borderStrong}`,
  borderRadius: radius.large,
  background: color.surface,
  boxShadow: color.shadow,
  fontSize: size.small,
});
export const hint = style([banner, { width: "fit-content", paddingRight: 12 }]);
