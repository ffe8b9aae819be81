import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { TradedPost } from "../../../protocol/trading/trade-context";
import { api } from "../../services/api";
import { Button } from "../../ui/controls/Button";
import { OutLink } from "../../ui/controls/OutLink";
import { Dialog } from "../../ui/dialogs/Dialog";
import { closeOverlay } from "../../ui/dialogs/overlay";
import { dayAndTime } from "../../ui/display/day";
import { plain } from "../../ui/display/format";
import { Alert } from "../../ui/feedback/Alert";
import { Spinner } from "../../ui/feedback/Spinner";
import * as text from "../../ui/styles/text.css";
import * as css from "./Positions.css";

function Copy({ post }: { post: TradedPost }): ReactNode {
  return (
    <>
      <p className={text.clipped}>
        <bdi className={text.strong}>{plain(post.authorName)}</bdi>{" "}
        <span className={text.muted}>
          @{plain(post.authorHandle)} · {dayAndTime(post.postedAt)}
        </span>
      </p>
      {post.deletedAt === null ? (
        <p className={css.postText} dir="auto">
          {post.text}
        </p>
      ) : (
        <Alert look="info">It was reported deleted on {dayAndTime(post.deletedAt)}.</Alert>
      )}
      <OutLink href={post.url} className={text.inlineLink}>
        Open the post on its site
      </OutLink>
    </>
  );
}

/** The server's copy of a post that was traded on, which the feed may have forgotten. */
export function TradedPostCopy({ postId }: { postId: string }): ReactNode {
  const { data: post, error } = useQuery({
    queryKey: ["history", "post", postId],
    queryFn: () => api<TradedPost>(`/history/post?id=${encodeURIComponent(postId)}`),
    gcTime: 0,
    retry: false,
  });
  return post ? <Copy post={post} /> : error ? <Alert>{error.message}</Alert> : <Spinner />;
}

export function TradedPostDialog({ postId }: { postId: string }): ReactNode {
  return (
    <Dialog
      title="The post behind this trade"
      width={540}
      onClose={closeOverlay}
      footer={
        <Button autoFocus onClick={closeOverlay}>
          Close
        </Button>
      }
    >
      <TradedPostCopy postId={postId} />
    </Dialog>
  );
}
