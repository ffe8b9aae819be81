import type { PostMedia, QuotedPost } from "../../../protocol/posts/post";

/** The second sharpest MP4: the sharpest is far more than a pane can show. */
export function videoUrl({ video_info }: PostMedia): string | undefined {
  const files = video_info?.variants.filter(({ content_type }) => content_type === "video/mp4") ?? [];
  files.sort((a, b) => (b.bitrate ?? 0) - (a.bitrate ?? 0));
  return (files[1] ?? files[0])?.url;
}

export const videoKey = (post: QuotedPost, media: PostMedia): string =>
  `${post.id_str}/${post.mediaDetails.indexOf(media)}`;
