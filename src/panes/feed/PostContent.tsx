import type { ReactNode } from "react";
import type { Post, QuotedPost } from "../../../protocol/posts/post";
import { Age } from "../../ui/display/Age";
import { classes } from "../../ui/styles/classes";
import { plain } from "../../ui/display/format";
import { pushRight } from "../../ui/styles/layout.css";
import { profileUrl, siteOf, statusUrl } from "./links";
import { MediaGrid } from "./MediaGrid";
import * as css from "./PostCard.css";
import { PostLink } from "./PostLink";
import { PostText } from "./PostText";
import { Avatar, Badge, Handle } from "./Profile";

function Quote({ post }: { post: QuotedPost }): ReactNode {
  const { user } = post;
  return (
    <blockquote className={css.quote}>
      <div className={css.line}>
        <Avatar user={user} size={16} />
        <PostLink href={profileUrl(user.screen_name, user.network)} className={css.name}>
          {plain(user.name)}
        </PostLink>
        <Badge user={user} />
        <Handle handle={user.screen_name} />
        <PostLink
          href={post.url}
          className={classes(css.quietLink, pushRight)}
          aria-label={`View the quoted post on ${siteOf(post)}`}
        >
          <Age since={post.created_at} />
        </PostLink>
      </div>
      <PostText post={post} />
      <MediaGrid post={post} />
    </blockquote>
  );
}

/** What the author wrote, attached and quoted. */
export function PostContent({ post, onTextClick }: { post: Post; onTextClick?: () => void }): ReactNode {
  const { in_reply_to_status_id_str: repliesTo, in_reply_to_screen_name: addressee } = post;
  return (
    <>
      {repliesTo !== undefined && (
        <PostLink href={statusUrl(repliesTo)} className={css.replyTo}>
          Replying to {addressee ? `@${plain(addressee)}` : "a post"}
        </PostLink>
      )}
      <PostText post={post} onClick={onTextClick} />
      <MediaGrid post={post} />
      {post.quoted_tweet && <Quote post={post.quoted_tweet} />}
    </>
  );
}
