import { style } from "@vanilla-extract/css";

export const choices = style({ display: "grid", gridTemplateColumns: "1fr 1fr", gap: 8 });
export const choice = style({ textAlign: "left" });
