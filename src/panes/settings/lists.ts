import { distinctHandles, readHandles } from "../../../protocol/posts/handles";
import { authorIn } from "../../../protocol/posts/tiers";
import { distinctAuthors, distinctWords, readAuthors, readWords } from "../../../protocol/posts/triage-entries";
import type { Typed } from "../../../protocol/trading/typed";

/** How one kind of list is typed and shown. */
export interface ListKind {
  placeholder: string;
  read: (typed: string) => Typed<string[]>;
  distinct: (entries: readonly string[]) => string[];
  show: (entry: string) => string;
}

export const HANDLES: ListKind = {
  placeholder: "@handle, a profile link or a list, then Enter",
  read: readHandles,
  distinct: distinctHandles,
  show: (handle) => `@${handle}`,
};

const NETWORK_NOTES = { x: "", bluesky: " · Bluesky", web: " · web" };

export const AUTHORS: ListKind = {
  ...HANDLES,
  read: readAuthors,
  distinct: distinctAuthors,
  show(entry) {
    const author = authorIn(entry);
    return author ? `@${author.handle}${NETWORK_NOTES[author.network]}` : entry;
  },
};

export const WORDS: ListKind = {
  placeholder: "A word, a phrase or a list, then Enter",
  read: readWords,
  distinct: distinctWords,
  show: (word) => word,
};
