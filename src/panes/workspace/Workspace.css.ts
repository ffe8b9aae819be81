import { style } from "@vanilla-extract/css";
import { color } from "../../ui/styles/theme.css";

export const workspace = style({ position: "relative", flex: 1, minWidth: 0, minHeight: 0 });
export const panes = style({ selectors: { '[data-maximised="true"] &': { visibility: "hidden" } } });
export const sideways = style({ height: "100%", overflowX: "auto", overflowY: "hidden" });
export const layout = style({ height: "100%" });

export const separator = style({
  padding: 3,
  borderRadius: 3,
  selectors: {
    '&[data-separator="hover"], &[data-separator="active"], &:focus-visible': {
      background: color.accent,
      outline: "none",
    },
  },
});
