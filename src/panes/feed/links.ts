import type { QuotedPost } from "../../../protocol/post";

const X = "https://x.com";

export const profileUrl = (handle: string): string | undefined =>
  handle === "" ? undefined : `${X}/${encodeURIComponent(handle)}`;
export const hashtagUrl = (tag: string): string => `${X}/hashtag/${encodeURIComponent(tag)}`;
export const symbolUrl = (symbol: string): string => `${X}/search?q=${encodeURIComponent(`$${symbol}`)}`;
export const statusUrl = (id: string): string => `${X}/i/status/${encodeURIComponent(id)}`;
export const likeUrl = ({ id_str }: QuotedPost): string => `${X}/intent/like?tweet_id=${encodeURIComponent(id_str)}`;
export const replyUrl = ({ id_str }: QuotedPost): string =>
  `${X}/intent/tweet?in_reply_to=${encodeURIComponent(id_str)}`;
