import { sameHandle } from "../../../protocol/posts/handles";
import type { Post, PostToken } from "../../../protocol/posts/post";
import type { Address } from "../../../protocol/solana/address";
import { coinAddressesIn } from "../../../protocol/text/addresses";
import { type Mark, marksIn } from "../../../protocol/text/marks";

export const DEFAULT_BELIEVE_HANDLE = "launchcoin";

/** What follows the ticker in "$TICKER + name". The name runs to the end of its line, or to a mention or a link. */
const PLUS_NAME = /^ *\+ *((?:(?!https?:)[^@\n]){1,64})/;
const LONGEST_PLUS_NAME = 100;
const COIN_PAGE = /^https?:\/\/(?:www\.)?believe\.app\/coin\//i;

const tickersIn = ({ text }: Post): Mark[] => marksIn(text).filter(({ kind }) => kind === "ticker");

/** A reply mentions everyone in its thread, so a mention alone is not a launch request. */
function requestedToken(post: Post, launcher: string): PostToken | undefined {
  const mention = post.entities.user_mentions.findLast(({ screen_name }) => sameHandle(screen_name, launcher));
  if (!mention) return undefined;
  const characters = Array.from(post.text);
  const between = (from: number, to: number): string => characters.slice(from, to).join("");
  const tickers = tickersIn(post);
  for (const { text: symbol, indices } of tickers) {
    const name = PLUS_NAME.exec(between(indices[1], indices[1] + LONGEST_PLUS_NAME))?.[1];
    if (name !== undefined) return { symbol, name: name.trim() || undefined };
  }
  if (sameHandle(post.in_reply_to_screen_name ?? "", launcher)) return undefined;
  const next = tickers.find(({ indices }) => indices[0] >= mention.indices[1]);
  return next && between(mention.indices[1], next.indices[0]).trim() === "" ? { symbol: next.text } : undefined;
}

function announcedMint({ entities }: Post): Address | undefined {
  return entities.urls.flatMap(({ expanded_url: url }) => (COIN_PAGE.test(url) ? coinAddressesIn(url) : []))[0];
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
  const token = requestedToken(launch, launcher) ?? { symbol: tickersIn(post)[0]?.text };
  return { ...launch, source: "believe", token: { ...token, mint } };
}

/** Whether this is the launcher's reply without the original post, so that the person who launched is still unknown. */
export function lacksLauncher(post: Post, launcher: string | null): boolean {
  const isAnswer = post.token?.mint !== undefined && post.in_reply_to_status_id_str !== undefined;
  return isAnswer && sameHandle(post.user.screen_name, launcher ?? "");
}
