import { sameHandle } from "../../../protocol/posts/handles";
import type { Post, PostToken } from "../../../protocol/posts/post";
import { type Address, addressesIn } from "../../../protocol/solana/address";

export const DEFAULT_BELIEVE_HANDLE = "launchcoin";

const TICKER = /\$([A-Za-z][A-Za-z0-9_]{0,15})\b/;
/** "$TICKER + name". The name runs to the end of its line, or to a mention or a link. */
const TICKER_AND_NAME = new RegExp(`${TICKER.source} *\\+ *((?:(?!https?:)[^@\\n]){1,64})`);
const COIN_PAGE = /^https?:\/\/(?:www\.)?believe\.app\/coin\//i;

/** A reply mentions everyone in its thread, so a mention alone is not a launch request. */
function requestedToken(post: Post, launcher: string): PostToken | undefined {
  const mention = post.entities.user_mentions.findLast(({ screen_name }) => sameHandle(screen_name, launcher));
  if (!mention) return undefined;
  const [, symbol, name] = TICKER_AND_NAME.exec(post.text) ?? [];
  if (symbol) return { symbol, name: name?.trim() || undefined };
  if (sameHandle(post.in_reply_to_screen_name ?? "", launcher)) return undefined;
  const afterMention = Array.from(post.text).slice(mention.indices[1]).join("").trimStart();
  const ticker = TICKER.exec(afterMention);
  return ticker?.index === 0 ? { symbol: ticker[1] } : undefined;
}

function announcedMint({ entities }: Post): Address | undefined {
  return entities.urls.flatMap(({ expanded_url: url }) => (COIN_PAGE.test(url) ? addressesIn(url) : []))[0];
}

/**
 * Marks a post that asks the launcher account for a coin. The launcher's own answer becomes the post that it answers,
 * now with the mint, so that the filters see the person who launched. A mint is taken from nobody else.
 */
export function recogniseBelieve(post: Post, repliedTo: Post | undefined, launcher: string | null): Post {
  if (launcher === null || post.user.network !== undefined) return post;
  if (!sameHandle(post.user.screen_name, launcher)) {
    const token = requestedToken(post, launcher);
    return token ? { ...post, source: "believe", token } : post;
  }
  const mint = announcedMint(post);
  if (mint === undefined) return post;
  const launch = repliedTo ?? post;
  const token = requestedToken(launch, launcher) ?? { symbol: TICKER.exec(post.text)?.[1] };
  return { ...launch, source: "believe", token: { ...token, mint } };
}

/** Whether this is the launcher's reply without the original post, so that the person who launched is still unknown. */
export function lacksLauncher(post: Post, launcher: string | null): boolean {
  const isAnswer = post.token?.mint !== undefined && post.in_reply_to_status_id_str !== undefined;
  return isAnswer && sameHandle(post.user.screen_name, launcher ?? "");
}
