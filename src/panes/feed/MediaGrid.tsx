import { useValue } from "@legendapp/state/react";
import { ImageOff, Play } from "lucide-react";
import { type ReactNode, useContext, useEffect, useState } from "react";
import type { PostMedia, QuotedPost } from "../../../protocol/posts/post";
import { openVideo$ } from "../../state/feed";
import { plain } from "../../ui/display/format";
import { siteOf } from "./links";
import * as css from "./MediaGrid.css";
import { InDialog, PostLink } from "./PostLink";
import { videoKey, videoUrl } from "./video";

const MOST_TILES = 4;

interface Props {
  post: QuotedPost;
  media: PostMedia;
}

function Still({ media: { media_url_https: src, ext_alt_text, type } }: { media: PostMedia }): ReactNode {
  const [broken, setBroken] = useState(false);
  const alt = plain(ext_alt_text || (type === "photo" ? "Photo" : "Video"));
  if (broken || src === "") return <ImageOff size={18} role="img" aria-label={alt} />;
  return <img className={css.fill} src={src} alt={alt} referrerPolicy="no-referrer" onError={() => setBroken(true)} />;
}

function Video({ post, media }: Props): ReactNode {
  const inDialog = useContext(InDialog);
  const key = `${inDialog ? "dialog/" : ""}${videoKey(post, media)}`;
  const src = videoUrl(media);
  const open = useValue(() => openVideo$.get() === key);
  const [progress, setProgress] = useState<"unseen" | "begun" | "ended">("unseen");
  const close = (): void => openVideo$.set(null);
  // A row that scrolls back into view must not start playing by itself.
  useEffect(() => {
    return () => {
      if (openVideo$.peek() === key) close();
    };
  }, [key]);
  return (
    <div className={css.tile}>
      {open ? (
        <video
          className={css.player}
          src={src}
          poster={media.media_url_https}
          controls
          autoPlay
          playsInline
          onPlay={() => setProgress("begun")}
          onEnded={() => setProgress("ended")}
          onError={close}
        />
      ) : (
        <Still media={media} />
      )}
      {!open && src && (
        <button
          type="button"
          className={css.play}
          aria-label="Play video"
          tabIndex={inDialog ? 0 : -1}
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => openVideo$.set(key)}
        >
          <Play size={16} fill="currentColor" />
        </button>
      )}
      <PostLink href={post.url} className={css.watch}>
        {progress === "ended"
          ? "View replies"
          : `${progress === "begun" ? "Continue watching" : "Watch"} on ${siteOf(post)}`}
      </PostLink>
    </div>
  );
}

/** Its height is fixed, so that nothing moves when a picture arrives. */
export function MediaGrid({ post }: { post: QuotedPost }): ReactNode {
  const large = useContext(InDialog);
  const tiles = post.mediaDetails.slice(0, MOST_TILES);
  if (tiles.length === 0) return null;
  return (
    <div className={large ? css.largeGrid : css.grid}>
      {tiles.map((media, index) =>
        media.type === "video" ? (
          <Video key={index} post={post} media={media} />
        ) : (
          <PostLink key={index} href={post.url} className={css.tile}>
            <Still media={media} />
          </PostLink>
        ),
      )}
    </div>
  );
}
