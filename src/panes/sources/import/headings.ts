import type { Network } from "../../../../protocol/posts/sources";

export interface Heading {
  /** How surely the column holds accounts: 0 for not at all, 3 for "Handle". */
  rank: number;
  network?: Network;
  /** Its column may hold @names, but not the ones wanted. */
  foreign: boolean;
}

const LONGEST_HEADING = 80;

const anyOf = (words: string): RegExp => new RegExp(`^(?:${words.replaceAll(" ", "|")})s?$`);

const HANDLE = anyOf("handle username screenname did benutzername nutzername identifiant pseudo @");
const X = anyOf("x twitter");
const BLUESKY = anyOf("bluesky bsky did");
const ACCOUNT = anyOf(
  "watchlist list account user profile url link author kol influencer caller konto konten profil benutzer compte utilisateur " +
    "lien cuenta usuario perfil enlace conta utente",
);
const FILLER = anyOf("name id my their the to of or on de d nom nombre watch watched smart social main");
const OTHER = anyOf(
  "display full first last real follower following count note comment bio description category type tag tier " +
    "rank date added created verified location network platform label total notizen",
);
const FOREIGN = anyOf("telegram tg discord instagram tiktok youtube github email mail website wallet by");

function wordsOf(cell: string): string[] {
  const spaced = cell.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").toLowerCase();
  const joined = spaced.replace(/(user|screen)[\s_-]*name/, "$1name").replace(/blue sky/, "bluesky");
  return (
    joined
      .normalize("NFD")
      .replace(/\p{M}/gu, "")
      .match(/[\p{L}\d]+|^@$/gu) ?? []
  );
}

/** What a cell says of its column, if it is made of the words that headings are made of. */
export function readHeading(cell: string): Heading | undefined {
  if (cell.length > LONGEST_HEADING || /@\w|\.\w+\//.test(cell)) return undefined;
  const words = wordsOf(cell.replace(/(?<=\S)\s*\(.*/, ""));
  const has = (kind: RegExp): boolean => words.some((word) => kind.test(word));
  const known = (word: string): boolean => [HANDLE, X, BLUESKY, ACCOUNT, FILLER, OTHER].some((kind) => kind.test(word));
  if (has(FOREIGN) && words.length <= 3) return { rank: 0, foreign: true };
  if (words.length === 0 || !words.every(known)) return undefined;
  if (has(OTHER)) return { rank: 0, foreign: true };
  const network = has(X) === has(BLUESKY) ? undefined : has(X) ? "x" : "bluesky";
  const rank = has(HANDLE) ? 3 : has(X) || has(BLUESKY) ? 2 : has(ACCOUNT) ? 1 : 0;
  // "Twitter name" and "Account name" often hold display names, so any plainer heading comes first.
  return { rank: rank < 3 && words.includes("name") ? rank / 4 : rank, network, foreign: false };
}

/** A stricter test, for a word in a list of handles: "smart_x" is made of heading words too, but is a handle. */
export const isPlainHeading = (cell: string): boolean =>
  readHeading(cell) !== undefined && (wordsOf(cell).length === 1 || /\s|handle|name|url/i.test(cell));
