import type { Post } from "../../../protocol/posts/post";
import { idsOf } from "../../../protocol/posts/post-facts";
import { type Author, authorOf, isSameAuthor } from "../../../protocol/posts/tiers";
import { type Address, shortAddress } from "../../../protocol/solana/address";
import { termOf } from "../../../protocol/text/marks";
import { termsOf } from "../../market/links/post-terms";
import { LATE_MS, ownPartOf } from "../rules/occasions";

/** A holding, and the post that it was bought on. */
export interface PostedHolding {
  /** Every id that the post has had. */
  postIds: string[];
  author: Author;
  postedAt: number;
  boughtAt: number;
  symbol: string | undefined;
  /** True for the coin's mint, and for its pools. */
  isCoin: (address: Address) => boolean;
}

export interface FollowUp {
  isOtherAddress: boolean;
  /** Follows the author's handle. */
  words: string;
}

export const writtenAt = ({ edited_at, created_at }: Post): number => Date.parse(edited_at ?? created_at);

/** What a post adds to the one that a holding was bought on. Undefined if it is another author's, or about something else. */
export function followUpOf(post: Post, holding: PostedHolding): FollowUp | undefined {
  const { postIds, author, postedAt, boughtAt, symbol, isCoin } = holding;
  if (!isSameAuthor(author, authorOf(post.user))) return undefined;
  // One that was written just before the buy may still have been on its way.
  if (writtenAt(post) < Math.max(postedAt, boughtAt - LATE_MS)) return undefined;

  const { addresses, tickers } = termsOf(ownPartOf(post));
  const other = addresses.find((address) => !isCoin(address));
  const isSamePost = idsOf(post).some((id) => postIds.includes(id));
  if (isSamePost && (post.edited_at === undefined || writtenAt(post) < boughtAt || addresses.some(isCoin)))
    return undefined;
  if (other) {
    const how = isSamePost ? "edited the post, which now gives" : "posted";
    return { isOtherAddress: true, words: `${how} another address, ${shortAddress(other)}` };
  }
  const reasons: [boolean, string][] = [
    [postIds.includes(post.in_reply_to_status_id_str ?? ""), "replied to the post"],
    [postIds.includes(post.quoted_tweet?.id_str ?? ""), "quoted the post"],
    [addresses.length > 0, "posted its address"],
    [symbol !== undefined && tickers.has(termOf(symbol)), "posted its ticker"],
  ];
  const words = reasons.find(([applies]) => applies)?.[1];
  return words === undefined || isSamePost ? undefined : { isOtherAddress: false, words };
}
