import type { Post } from "../../../protocol/posts/post";
import type { Address } from "../../../protocol/solana/address";
import { coinAddressesIn } from "../../../protocol/text/addresses";
import { type Mark, marksIn, termsOfTicker, wordsIn } from "../../../protocol/text/marks";

/** What in a post a coin could be matched by. */
export interface PostTerms {
  addresses: Address[];
  /** Written with a dollar sign. */
  tickers: Set<string>;
  /** Runs of neighbouring words. */
  phrases: Set<string>;
}

const MOST_ADDRESSES = 10;
const MOST_WORDS = 200;
const LONGEST_PHRASE = 4;
const SHORTEST_NAME = 4;
/** Words too common to link a coin to a post on their own. */
const COMMON_WORDS = new Set(
  `about after again also back been before being best both buy chart coin coins come comes could crypto does down even
  every first from going good have here into just know last launch like live look made make many market meme more most
  much need never next only other over people post price pump really right should solana some soon still such take than
  that their them then there these they thing think this time today token tokens very want week well were what when
  where which will with would year your`.split(/\s+/),
);

/** The words in a link or a handle are not the author's own. */
function proseOf(text: string, marks: Mark[]): string {
  const characters = Array.from(text);
  for (const { kind, indices } of marks) if (kind === "link" || kind === "mention") characters.fill(" ", ...indices);
  return characters.join("");
}

function phrasesIn(prose: string): Set<string> {
  const words = wordsIn(prose).slice(0, MOST_WORDS);
  const runs = words.flatMap((_, from) =>
    Array.from({ length: LONGEST_PHRASE }, (_, more) => words.slice(from, from + more + 1).join("")),
  );
  return new Set(runs.filter((run) => run.length >= SHORTEST_NAME && !COMMON_WORDS.has(run)));
}

const cache = new WeakMap<Post, PostTerms>();

/** Reads the text, what is behind its shortened links, and the post that it quotes. */
export function termsOf(post: Post): PostTerms {
  const cached = cache.get(post);
  if (cached) return cached;
  const parts = post.quoted_tweet ? [post, post.quoted_tweet] : [post];
  const text = parts.map((part) => part.text).join("\n");
  const links = parts.flatMap((part) => part.entities.urls.map((url) => url.expanded_url));
  const marks = marksIn(text);
  let phrases: Set<string> | undefined;
  const terms = {
    addresses: coinAddressesIn([post.token?.mint, text, ...links].join(" ")).slice(0, MOST_ADDRESSES),
    tickers: new Set(marks.filter(({ kind }) => kind === "ticker").flatMap(termsOfTicker)),
    // These are most of the work, and a rule never asks for them.
    get phrases() {
      return (phrases ??= phrasesIn(proseOf(text, marks)));
    },
  };
  cache.set(post, terms);
  return terms;
}
