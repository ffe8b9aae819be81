import type { AuthorNetwork, PostUser } from "./post";

export const TIERS = [1, 2, 3] as const;
export type Tier = (typeof TIERS)[number];
type Triage = Record<`tier${Tier}`, string[]>;

export interface Author {
  network: AuthorNetwork;
  handle: string;
  /** The account's own id, which stays when its handle changes or passes to someone else. */
  id?: string;
}

const ENTRY = /^(x|bluesky|web):([^#]{1,256})(?:#(.{1,256}))?$/;

/** An author as a tier lists one: "x:ada", or "x:ada#12" once the id is known. */
export const entryOf = ({ network, handle, id }: Author): string => `${network}:${handle}${id ? `#${id}` : ""}`;

export function authorIn(entry: string): Author | undefined {
  const [, network, handle, id] = ENTRY.exec(entry) ?? [];
  return handle ? { network: network as Author["network"], handle, id } : undefined;
}

/** False for an author with no handle, or whose entry would be read as another's. */
export const canBeListed = (author: Author): boolean =>
  authorIn(entryOf(author))?.handle === author.handle && entryOf(author) === entryOf(author).trim();

export const authorOf = ({ network, screen_name, id_str }: PostUser): Author => ({
  network: network ?? "x",
  handle: screen_name,
  id: id_str,
});

/** Ids decide where both are known, and handles otherwise. */
export function isSameAuthor(one: Author, other: Author): boolean {
  if (one.network !== other.network) return false;
  return one.id && other.id ? one.id === other.id : one.handle.toLowerCase() === other.handle.toLowerCase();
}

export interface Listed extends Author {
  tier: Tier;
  entry: string;
}

const read = new WeakMap<Triage, Listed[]>();

/** The top tier first. */
export function listedIn(triage: Triage): Listed[] {
  const listed =
    read.get(triage) ??
    TIERS.flatMap((tier) =>
      triage[`tier${tier}`].flatMap((entry) => {
        const author = authorIn(entry);
        return author ? { ...author, tier, entry } : [];
      }),
    );
  read.set(triage, listed);
  return listed;
}

export function tierOf(user: PostUser, { feedTriage }: { feedTriage: Triage }): Tier | undefined {
  const author = authorOf(user);
  return listedIn(feedTriage).find((listed) => isSameAuthor(listed, author))?.tier;
}

export type TierChange = Partial<Record<`tier${Tier}`, { add: string[]; remove: string[] }>>;

/** Puts an author in one tier, or in none, and leaves the other entries as they are stored. */
export function changeOfTier(triage: Triage, author: Author, wanted: Tier | null): TierChange {
  const known = listedIn(triage).filter((listed) => isSameAuthor(listed, author));
  const entry = entryOf({ ...author, id: author.id ?? known[0]?.id });
  // An author who seems to be in no tier may have been put in one by a save that has not come back yet.
  const remove = known.length > 0 ? known.map((listed) => listed.entry) : [entry];
  return Object.fromEntries(TIERS.map((tier) => [`tier${tier}`, { add: tier === wanted ? [entry] : [], remove }]));
}
