import type { ReactNode } from "react";
import type { Post, PostUser, SmartFollower } from "../../../protocol/posts/post";
import { dayAndTime } from "../../ui/display/day";
import { closeOverlay } from "../../ui/dialogs/overlay";
import { Button } from "../../ui/controls/Button";
import { Dialog } from "../../ui/dialogs/Dialog";
import { compact, plain } from "../../ui/display/format";
import { firstLetters, Picture } from "../../ui/display/Picture";
import { muted } from "../../ui/styles/text.css";
import { PostActions } from "./PostActions";
import * as css from "./PostCard.css";
import { PostContent } from "./PostContent";
import { InDialog, PostLink } from "./PostLink";
import { AuthorProfile, Profile, VerifiedMark } from "./Profile";

function Frame({ title, children }: { title: string; children: ReactNode }): ReactNode {
  const close = (
    <Button autoFocus onClick={closeOverlay}>
      Close
    </Button>
  );
  return (
    <Dialog title={title} width={520} onClose={closeOverlay} footer={close}>
      <InDialog value>{children}</InDialog>
    </Dialog>
  );
}

function Follower({ follower }: { follower: SmartFollower }): ReactNode {
  const { image, name, username, isVerified, following, followers, description } = follower;
  return (
    <Profile
      picture={<Picture src={image} initials={firstLetters(plain(name), 1)} size={36} shape="round" />}
      name={name}
      handle={username}
      mark={isVerified && <VerifiedMark />}
      figures={`${compact(following)} following · ${compact(followers)} followers`}
      description={description}
    />
  );
}

function SmartFollowers({ user }: { user: PostUser }): ReactNode {
  const { smart_followers: followers, smart_follower_count: count } = user;
  if (followers === null) return <p className={muted}>Not known: this server has no index of smart followers.</p>;
  if (followers.length === 0) return <p className={muted}>No smart followers.</p>;
  return (
    <>
      {followers.map((follower) => (
        <Follower key={follower.id} follower={follower} />
      ))}
      {count !== undefined && (
        <p className={muted}>
          These are the {followers.length} largest of {count}.
        </p>
      )}
    </>
  );
}

export function SmartFollowersDialog({ user }: { user: PostUser }): ReactNode {
  return (
    <Frame title="Smart Followers">
      <SmartFollowers user={user} />
    </Frame>
  );
}

/** The author's profile and the uncut post, with every link in reach of Tab. */
export function WholePostDialog({ post }: { post: Post }): ReactNode {
  return (
    <Frame title="Post">
      <AuthorProfile user={post.user} />
      <PostContent post={post} />
      <div className={css.actions}>
        <PostActions post={post} />
        <PostLink href={post.url} className={css.timestamp}>
          {dayAndTime(post.created_at)}
        </PostLink>
      </div>
    </Frame>
  );
}
