import { BadgeCheck } from "lucide-react";
import type { ReactNode } from "react";
import { isVerified } from "../../../protocol/posts/feed-rules";
import type { PostUser } from "../../../protocol/posts/post";
import { smartFollowerCount } from "../../../protocol/posts/post-facts";
import { classes } from "../../ui/styles/classes";
import { compact, plain } from "../../ui/display/format";
import { grow } from "../../ui/styles/layout.css";
import { firstLetters, Picture } from "../../ui/display/Picture";
import { clipped } from "../../ui/styles/text.css";
import { profileUrl } from "./links";
import * as css from "./PostCard.css";
import { PostLink } from "./PostLink";

function countText(count: number | null, noun: string): string {
  return count === null ? `${noun}s unknown` : `${compact(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export const followersText = (user: PostUser): string => countText(user.follower_count, "follower");
export const smartFollowersText = (user: PostUser): string => countText(smartFollowerCount(user), "smart follower");

export function VerifiedMark({ type }: { type?: PostUser["verified_type"] }): ReactNode {
  const label = type ? `Verified ${type.toLowerCase()}` : "Verified";
  return (
    <BadgeCheck size={14} className={css.badge[type ?? "Person"]} role="img" aria-label={label}>
      <title>{label}</title>
    </BadgeCheck>
  );
}

export function Badge({ user }: { user: PostUser }): ReactNode {
  return isVerified(user) && <VerifiedMark type={user.verified_type} />;
}

export function Avatar({ user, size }: { user: PostUser; size: number }): ReactNode {
  const shape = user.profile_image_shape === "Square" ? "square" : "round";
  const initials = firstLetters(plain(user.name), 1);
  return <Picture src={user.profile_image_url_https} initials={initials} size={size} shape={shape} />;
}

export function Handle({ handle }: { handle: string }): ReactNode {
  return handle !== "" && <span className={classes(css.handle, clipped)}>@{plain(handle)}</span>;
}

interface Props {
  picture: ReactNode;
  name: string;
  handle: string;
  network?: PostUser["network"];
  mark: ReactNode;
  figures: string;
  description: string;
}

/** An account at length: an author, or one of its smart followers. */
export function Profile({ picture, name, handle, network, mark, figures, description }: Props): ReactNode {
  return (
    <div className={css.header}>
      {picture}
      <div className={grow}>
        <div className={css.line}>
          <PostLink href={profileUrl(handle, network)} className={css.name}>
            {plain(name)}
          </PostLink>
          {mark}
        </div>
        <div className={css.line}>
          <Handle handle={handle} />
        </div>
        <p className={css.meta}>{figures}</p>
        {description && <p className={css.description}>{plain(description)}</p>}
      </div>
    </div>
  );
}

export function AuthorProfile({ user }: { user: PostUser }): ReactNode {
  return (
    <Profile
      picture={<Avatar user={user} size={40} />}
      name={user.name}
      handle={user.screen_name}
      network={user.network}
      mark={<Badge user={user} />}
      figures={user.network ? followersText(user) : `${followersText(user)} · ${smartFollowersText(user)}`}
      description={user.description}
    />
  );
}
