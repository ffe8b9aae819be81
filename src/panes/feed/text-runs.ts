import type { QuotedPost } from "../../../protocol/posts/post";
import { hashtagUrl, profileUrl, symbolUrl } from "./links";

export interface TextRun {
  text: string;
  href?: string;
}

/** Cuts a post's text at its entities. A picture's own link is left out, since the picture is shown. */
export function textRuns(post: QuotedPost): TextRun[] {
  const { text, entities, mediaDetails } = post;
  const [from, to] = post.display_text_range;
  const { network } = post.user;
  const characters = Array.from(text);
  const slice = (start: number, end: number): string => characters.slice(start, end).join("");
  const link = (
    indices: [number, number],
    href: string | undefined,
    shown = slice(...indices),
  ): { indices: [number, number]; run: TextRun } => ({
    indices,
    run: { text: shown, href },
  });
  const marks = [
    ...entities.hashtags.map((tag) => link(tag.indices, hashtagUrl(tag.text, network))),
    ...entities.symbols.map((tag) => link(tag.indices, symbolUrl(tag.text, network))),
    ...entities.user_mentions.map((user) => link(user.indices, profileUrl(user.screen_name, network))),
    ...entities.urls.map((url) => link(url.indices, url.expanded_url, url.display_url)),
    ...entities.media.map((url) => link(url.indices, url.expanded_url, mediaDetails.length > 0 ? "" : url.display_url)),
  ].sort((a, b) => a.indices[0] - b.indices[0]);

  const runs: TextRun[] = [];
  let at = from;
  for (const {
    indices: [start, end],
    run,
  } of marks) {
    if (start < at || start >= to) continue;
    runs.push({ text: slice(at, start) }, run);
    at = end;
  }
  // A link card has no place in the text, and follows it.
  const cards = marks.filter(({ indices: [start, end] }) => start === to && end === to);
  return [...runs, { text: slice(at, to) }, ...cards.flatMap(({ run }) => [{ text: " " }, run])].filter(
    (run) => run.text !== "",
  );
}
