import { style } from "@vanilla-extract/css";
import { color, size } from "../../ui/styles/theme.css";

const rule = `1px solid ${color.border}`;

export const body = style({ display: "flex", flexDirection: "column", flex: 1, minWidth: 0, minHeight: 0 });

export const lists = style({ display: "flex", flex: 1, minHeight: 0 });
export const list = style([body, { selectors: { "& + &": { borderLeft: `1px solid ${color.borderStrong}` } } }]);
export const listTitle = style({
  display: "flex",
  alignItems: "center",
  justifyContent: "space-between",
  flexShrink: 0,
  gap: 8,
  height: 30,
  padding: "0 10px",
  borderBottom: rule,
  color: color.muted,
  fontSize: size.small,
  fontWeight: 600,
  selectors: { '[aria-current="true"] > &': { color: color.accent, boxShadow: `inset 0 -2px 0 ${color.accent}` } },
});

export const post = style({
  display: "flex",
  flexShrink: 0,
  gap: 8,
  padding: "7px 10px",
  borderBottom: rule,
  background: color.raised,
  fontSize: size.small,
});
export const postText = style({
  display: "-webkit-box",
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- line clamping still needs it
  WebkitBoxOrient: "vertical",
  WebkitLineClamp: 3,
  overflow: "hidden",
  overflowWrap: "anywhere",
});
export const author = style({ fontWeight: 600, unicodeBidi: "isolate" });
export const missingLeader = style({
  display: "flex",
  alignItems: "center",
  justifyContent: "space-between",
  flexShrink: 0,
  gap: 8,
  minHeight: 32,
  padding: "4px 10px",
  background: color.noticeWash,
  color: color.notice,
  fontSize: size.small,
});
