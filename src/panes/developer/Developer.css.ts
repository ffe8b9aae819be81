import { style } from "@vanilla-extract/css";
import { color, size } from "../../ui/styles/theme.css";

export const body = style({ flex: 1, minHeight: 0, display: "flex", flexDirection: "column", overflowY: "auto" });

const line = style({ display: "flex", alignItems: "center", flexShrink: 0, gap: 6, padding: "0 10px" });

export const who = style([line, { height: 30, fontSize: size.small, whiteSpace: "nowrap" }]);
/** Two lines' room in a narrow pane, so that the tables stay put as the cursor moves from coin to coin. */
export const record = style([
  line,
  {
    alignItems: "flex-start",
    minHeight: 24,
    fontSize: size.small,
    fontWeight: 500,
    "@container": { "(max-width: 519px)": { minHeight: 40 } },
  },
]);

export const section = style({ flex: "1 1 0", minHeight: 106, display: "flex", flexDirection: "column" });
export const larger = style({ flexGrow: 1.5 });
export const heading = style([
  line,
  {
    justifyContent: "space-between",
    height: 26,
    borderTop: `1px solid ${color.border}`,
    background: color.raised,
    fontSize: size.small,
    fontWeight: 600,
  },
]);
export const aside = style({ color: color.muted, fontSize: size.tiny, fontWeight: 400 });
export const note = style({ padding: 10, color: color.muted, fontSize: size.small });

export const target = style([
  line,
  { height: 26, borderTop: `1px solid ${color.border}`, fontSize: size.small, whiteSpace: "nowrap" },
]);

export const hiddenList = style({ margin: 0, padding: 0, maxHeight: 224, overflowY: "auto" });
export const hiddenRow = style({ display: "flex", alignItems: "center", gap: 10, height: 32, padding: "0 4px" });
