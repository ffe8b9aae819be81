import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import type { Post, PostUser } from "../../../protocol/posts/post";
import type { Tier } from "../../../protocol/posts/tiers";
import { afterFirstPaint } from "../../ui/after-first-paint";
import { Age } from "../../ui/display/Age";
import { classes } from "../../ui/styles/classes";
import { chip } from "../../ui/controls/controls.css";
import { plain } from "../../ui/display/format";
import { grow, pushRight } from "../../ui/styles/layout.css";
import { clipped } from "../../ui/styles/text.css";
import { profileUrl, siteOf } from "./links";
import * as css from "./PostCard.css";
import { showSmartFollowers } from "./post-dialogs";
import { PostLink } from "./PostLink";
import { Avatar, Badge, followersText, Handle, smartFollowersText } from "./Profile";

const authorCard = afterFirstPaint(() => import("./AuthorCard"));

function AuthorName({ user }: { user: PostUser }): ReactNode {
  const loaded = useValue(authorCard);
  const link = (
    <PostLink href={profileUrl(user.screen_name, user.network)} className={css.name}>
      {plain(user.name)}
    </PostLink>
  );
  return loaded ? <loaded.AuthorCard user={user} trigger={link} /> : link;
}

function SmartCount({ user }: { user: PostUser }): ReactNode {
  return (
    <>
      ·
      <button
        type="button"
        className={css.smartCount}
        tabIndex={-1}
        onMouseDown={(event) => event.preventDefault()}
        onClick={() => showSmartFollowers(user)}
      >
        {smartFollowersText(user)}
      </button>
    </>
  );
}

function Origin({ post }: { post: Post }): ReactNode {
  const site = siteOf(post);
  if (post.source === "believe")
    return (
      <PostLink href={post.url} className={classes(chip({ look: "accent" }), pushRight)}>
        Believe
      </PostLink>
    );
  if (post.user.network)
    return (
      <PostLink href={post.url} className={classes(css.quietLink, clipped, pushRight)} aria-label={`View on ${site}`}>
        {site}
      </PostLink>
    );
  return (
    <PostLink href={post.url} className={classes(css.source, pushRight)} aria-label="View on X">
      <svg width="11" height="11" viewBox="0 0 12 12" fill="none" stroke="currentColor" aria-hidden>
        <path d="M1 1h2.6L11 11H8.4zM10.4.8 6.8 5M5.2 7l-3.8 4.2" />
      </svg>
    </PostLink>
  );
}

export function PostHeader({ post, tier }: { post: Post; tier?: Tier }): ReactNode {
  const { user } = post;
  return (
    <div className={css.header}>
      <Avatar user={user} size={34} />
      <div className={grow}>
        <div className={css.line}>
          <AuthorName user={user} />
          <Badge user={user} />
          <Handle handle={user.screen_name} />
          {tier && <span className={classes(chip(), css.tierChip[tier])}>Tier {tier}</span>}
          <Age since={post.created_at} className={classes(css.meta, pushRight)} />
        </div>
        <div className={classes(css.line, css.meta)}>
          <span className={css.figure}>{followersText(user)}</span>
          {user.network === undefined && <SmartCount user={user} />}
          {post.edited_at !== undefined && <span>· edited</span>}
          <Origin post={post} />
        </div>
      </div>
    </div>
  );
}
