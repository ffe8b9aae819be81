import { style, styleVariants } from "@vanilla-extract/css";
import { color, font, radius, size } from "./theme.css";

export const muted = style({ color: color.muted });
export const strong = style({ fontWeight: 600 });
export const mono = style({ fontFamily: font.mono, fontSize: size.tiny });
export const label = style({ color: color.muted, fontSize: size.tiny });
export const link = style({ color: color.accent, ":hover": { textDecoration: "underline" } });
export const inlineLink = style({ color: color.accent, textDecoration: "underline", textUnderlineOffset: 3 });
export const code = style({
  padding: "1px 5px",
  borderRadius: radius.small,
  background: color.raised,
  color: color.text,
  font: `${size.small} ${font.mono}`,
  whiteSpace: "nowrap",
});

/** For untrusted text: kept to one line, and unable to reverse the direction of the text around it. */
export const clipped = style({
  minWidth: 0,
  // Unlike "hidden", it makes no box that can scroll, which costs more to lay out and paint.
  overflow: "clip",
  textOverflow: "ellipsis",
  whiteSpace: "nowrap",
  unicodeBidi: "isolate",
});

export const tone = styleVariants({
  gain: { color: color.gain },
  loss: { color: color.loss },
  notice: { color: color.notice },
  plain: {},
});

export const hiddenFromSight = style({
  position: "absolute",
  width: 1,
  height: 1,
  overflow: "hidden",
  clipPath: "inset(50%)",
  whiteSpace: "nowrap",
});
