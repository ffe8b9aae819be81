import { type Address, addressesIn } from "../../protocol/address";
import type { Post } from "../../protocol/post";
import { RecentMap } from "../../protocol/recent-map";

const POST_URL = /^(?:https?:\/\/)?(?:(?:www|mobile)\.)?(?:x|twitter)\.com\/(?:i\/web|\w+)\/status(?:es)?\/(\d+)/i;
const MOST_ADDRESSES = 10;
const MOST_CITATIONS = 200;

export function postIdIn(link: string): string | null {
  return POST_URL.exec(link.trim())?.[1] ?? null;
}

/** Addresses in the text, behind its shortened links, or in the post that it quotes. */
export function addressesInPost(post: Post): Address[] {
  const parts = [post, post.quoted_tweet].flatMap((part) =>
    part ? [part.text, ...part.entities.urls.map((url) => url.expanded_url)] : [],
  );
  return addressesIn(parts.join(" ")).slice(0, MOST_ADDRESSES);
}

/** Which coins' metadata cites which post. */
export class Citations {
  private readonly byPost = new RecentMap<string, Set<Address>>(20_000);

  add(postId: string, mint: Address): void {
    const mints = this.byPost.obtain(postId, () => new Set());
    if (mints.size < MOST_CITATIONS) mints.add(mint);
  }

  of(postId: string): Address[] {
    return [...(this.byPost.get(postId) ?? [])];
  }
}
