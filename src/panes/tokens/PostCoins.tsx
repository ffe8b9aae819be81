import { useValue } from "@legendapp/state/react";
import { type ReactNode, useEffect } from "react";
import { classes } from "../../ui/styles/classes";
import { chip } from "../../ui/controls/controls.css";
import { compactUsd, counted, plain } from "../../ui/display/format";
import { firstLetters, Picture } from "../../ui/display/Picture";
import * as text from "../../ui/styles/text.css";
import { LINK_CAVEATS, LINK_REASONS } from "./link-text";
import { postCoins$, watchPost } from "./post-coins";
import * as css from "./PostCoins.css";

/** One line, 18 px high, that is empty until the post has a coin. */
export function PostCoins({ postId }: { postId: string }): ReactNode {
  useEffect(() => watchPost(postId), [postId]);
  const summary = useValue(() => postCoins$(postId).get());
  if (!summary) return null;
  const { symbol, img, marketCap, link = "name" } = summary.leader;
  return (
    <span className={css.line} title={LINK_CAVEATS[link]}>
      <span className={chip({ look: "accent" })}>{counted(summary.count, "coin")}</span>
      <Picture src={img} initials={firstLetters(plain(symbol), 1)} size={18} />
      <span className={classes(text.strong, text.clipped, css.symbol)}>{plain(symbol).toUpperCase()}</span>
      <span>{compactUsd(marketCap)}</span>
      <span className={classes(text.label, text.clipped)}>{LINK_REASONS[link]}</span>
    </span>
  );
}
