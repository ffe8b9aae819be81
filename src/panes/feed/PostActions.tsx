import { Check, Heart, Link2, MessageCircle } from "lucide-react";
import { type ReactNode, useContext, useState } from "react";
import type { Post } from "../../../protocol/posts/post";
import { Button, RowButton } from "../../ui/controls/Button";
import { compact } from "../../ui/display/format";
import { useCopy } from "../../ui/controls/use-copy";
import { likeUrl, replyUrl } from "./links";
import * as css from "./PostCard.css";
import { InDialog, PostLink } from "./PostLink";

const COPIED_MS = 6_000;

function CopyLink({ url }: { url: string }): ReactNode {
  const { copied, copy } = useCopy(COPIED_MS);
  const [used, setUsed] = useState(false);
  const Control = useContext(InDialog) ? Button : RowButton;
  return (
    <Control look="quiet" scale="small" className={css.copy} onClick={() => void copy(url).then(setUsed)}>
      {copied ? <Check size={13} /> : <Link2 size={13} />}
      <span className={css.copyLabel}>{copied ? "Copied!" : used ? "Copy link to Tweet" : "Copy link"}</span>
    </Control>
  );
}

/** Like, reply and copy. The first two link to the post's site, since this server cannot act as the user there. */
export function PostActions({ post }: { post: Post }): ReactNode {
  // Only X reports a like count.
  const likes = post.user.network ? "" : compact(post.favorite_count).toUpperCase();
  return (
    <>
      <PostLink
        href={likeUrl(post)}
        className={css.action}
        aria-label={likes ? `Like, ${likes} so far` : "Like"}
        title="Like"
      >
        <Heart size={13} /> {likes}
      </PostLink>
      <PostLink href={replyUrl(post)} className={css.action} aria-label="Reply" title="Reply">
        <MessageCircle size={13} />
      </PostLink>
      <CopyLink url={post.url} />
    </>
  );
}
