import { style } from "@vanilla-extract/css";

export const row = style({ display: "flex", alignItems: "center", gap: 8, minWidth: 0 });
export const stack = style({ display: "flex", flexDirection: "column", gap: 6, minWidth: 0 });
export const grow = style({ flex: 1, minWidth: 0 });
export const pushRight = style({ marginLeft: "auto", flexShrink: 0 });
export const buttonRow = style({ display: "flex", flexWrap: "wrap", alignItems: "center", gap: 8 });
export const centredStack = style({
  display: "flex",
  flexDirection: "column",
  alignItems: "center",
  gap: 10,
  textAlign: "center",
});
