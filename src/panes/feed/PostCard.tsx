import { useValue } from "@legendapp/state/react";
import { BadgeCheck } from "lucide-react";
import type { ReactNode } from "react";
import type { Post } from "../../../protocol/post";
import { coinSearch$ } from "../../state/coins";
import { Age } from "../../ui/Age";
import { RowButton } from "../../ui/Button";
import { classes } from "../../ui/classes";
import type { RowProps } from "../../ui/CursorGrid";
import { compact, plain } from "../../ui/format";
import { pushRight, row } from "../../ui/layout.css";
import { firstLetters, Picture } from "../../ui/Picture";
import { clipped, strong } from "../../ui/text.css";
import { toggleTokensOf } from "../tokens/search";
import * as css from "./PostCard.css";
import { PostText } from "./PostText";

export function PostCard({ item: post }: RowProps<Post>): ReactNode {
  const {
    user,
    quoted_tweet: quoted,
    mediaDetails: [media],
  } = post;
  const searched = useValue(() => coinSearch$.get().post?.id_str === post.id_str);
  const shape = user.profile_image_shape === "Square" ? "square" : "round";
  return (
    <article className={css.card}>
      <Picture src={user.profile_image_url_https} initials={firstLetters(user.name, 1)} size={34} shape={shape} />
      <div className={css.body}>
        <div className={css.byline}>
          <span className={classes(strong, clipped)}>{plain(user.name)}</span>
          {(user.verified || user.is_blue_verified) && (
            <BadgeCheck size={14} className={css.badge} role="img" aria-label="Verified" />
          )}
          <span className={classes(css.meta, clipped)}>@{user.screen_name}</span>
          <Age since={post.created_at} className={classes(css.meta, pushRight)} />
        </div>
        <PostText post={post} />
        {media?.media_url_https && (
          <img className={css.media} src={media.media_url_https} alt={media.ext_alt_text ?? ""} />
        )}
        {quoted && (
          <div className={css.quote}>
            <span className={strong}>{plain(quoted.user.name)}</span>
            <PostText post={quoted} />
          </div>
        )}
        <div className={row}>
          {user.follower_count !== null && <span className={css.meta}>{compact(user.follower_count)} followers</span>}
          <RowButton className={pushRight} aria-pressed={searched} onClick={() => toggleTokensOf(post)}>
            Search Tokens
          </RowButton>
        </div>
      </div>
    </article>
  );
}
