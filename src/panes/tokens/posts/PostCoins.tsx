import { useValue } from "@legendapp/state/react";
import { type ReactNode, useEffect } from "react";
import { CommandKeys } from "../../../commands/controls/CommandKeys";
import { classes } from "../../../ui/styles/classes";
import { RowButton } from "../../../ui/controls/Button";
import { chip } from "../../../ui/controls/controls.css";
import { compactUsd, counted, plain } from "../../../ui/display/format";
import { firstLetters, Picture } from "../../../ui/display/Picture";
import * as text from "../../../ui/styles/text.css";
import { rivalOn } from "./card-coins";
import { LINK_CAVEATS, LINK_REASONS } from "./link-text";
import { cardCoins$, takeLeader, watchPost } from "./post-coins";
import * as css from "./PostCoins.css";

/** One line, 18 px high, that is empty until the post has a coin. */
export function PostCoins({ postId }: { postId: string }): ReactNode {
  useEffect(() => watchPost(postId), [postId]);
  const card = useValue(() => cardCoins$(postId).get());
  if (!card.shown) return null;
  const { mint, symbol, img, marketCap, link = "name" } = card.shown;
  const rival = rivalOn(card);
  return (
    <span className={css.line} title={LINK_CAVEATS[link]} data-mint={mint}>
      <span className={chip({ look: "accent" })}>{counted(card.count, "coin")}</span>
      <Picture src={img} initials={firstLetters(plain(symbol), 1)} size={18} />
      <span className={classes(text.strong, text.clipped, css.symbol)}>{plain(symbol).toUpperCase()}</span>
      {card.isWithdrawn ? (
        <span className={text.tone.notice}>no longer listed</span>
      ) : (
        <span>{compactUsd(marketCap)}</span>
      )}
      {rival ? (
        <RowButton look="quiet" className={css.rival} title="Show that coin here" onClick={() => takeLeader(postId)}>
          <span className={text.clipped}>
            {rival.symbol.toUpperCase() === symbol.toUpperCase() ? "Another" : plain(rival.symbol).toUpperCase()}
          </span>{" "}
          leads at {compactUsd(rival.marketCap)} <CommandKeys id="feed.takeLeader" />
        </RowButton>
      ) : (
        <span className={classes(text.label, text.clipped)}>{LINK_REASONS[link]}</span>
      )}
    </span>
  );
}
