import { style } from "@vanilla-extract/css";

export const failure = style({ display: "flex", alignItems: "center", gap: 8, padding: "8px 14px" });
