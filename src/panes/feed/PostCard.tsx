import { useValue } from "@legendapp/state/react";
import { Radio } from "lucide-react";
import type { ReactNode } from "react";
import type { Post } from "../../../protocol/posts/post";
import { whyHidden } from "../../../protocol/posts/feed-rules";
import { tierOf } from "../../../protocol/posts/tiers";
import { coinSearch$ } from "../../state/coins";
import { settingsOrDefaults } from "../../state/account";
import { RowButton } from "../../ui/controls/Button";
import type { RowProps } from "../../ui/lists/CursorGrid";
import { classes } from "../../ui/styles/classes";
import { ScoreLine } from "../research/ScoreLine";
import { toggleTokensOf } from "../tokens/posts/post-search";
import { PostCoins } from "../tokens/posts/PostCoins";
import { ArmedMark } from "./ArmedMark";
import { showWholePost } from "./post-dialogs";
import { PostActions } from "./PostActions";
import * as css from "./PostCard.css";
import { PostContent } from "./PostContent";
import { PostHeader } from "./PostHeader";
import { isLong } from "./PostText";

const LIVE_UPDATES = "View Live Token Updates";

export function PostCard({ item: post }: RowProps<Post>): ReactNode {
  const searched = useValue(() => coinSearch$.get().post?.id_str === post.id_str);
  const tier = useValue(() => tierOf(post.user, settingsOrDefaults()));
  const reasons = useValue(() => whyHidden(post, settingsOrDefaults()).join(" · "));
  const toggleTokens = (): void => toggleTokensOf(post);
  const search = { "aria-pressed": searched, onClick: toggleTokens };
  return (
    <article className={classes(css.card, tier !== undefined && css.tierEdge[tier])}>
      {reasons && <p className={css.reasons}>Hidden: {reasons}</p>}
      <PostHeader post={post} tier={tier} />
      <ScoreLine user={post.user} className={css.score} />
      <PostContent post={post} onTextClick={toggleTokens} />
      {[post, post.quoted_tweet].some((part) => part && isLong(part)) && (
        <RowButton className={css.showAll} onClick={() => showWholePost(post)}>
          Show the whole post
        </RowButton>
      )}
      <PostCoins postId={post.id_str} />
      <ArmedMark postId={post.id_str} />
      <div className={css.actions}>
        <PostActions post={post} />
        <div className={css.searches}>
          <RowButton {...search}>Search Tokens</RowButton>
          <RowButton {...search} aria-label={LIVE_UPDATES} title={LIVE_UPDATES}>
            <Radio size={13} />
            <span className={css.whenWide}>{LIVE_UPDATES}</span>
          </RowButton>
        </div>
      </div>
    </article>
  );
}
