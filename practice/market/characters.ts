import type { Random } from "../random";
import type { Author } from "../social/cast";
import type { Plot } from "./regulars";

/** What sets one made-up author's posts apart from another's, in the seeded market and in its history. */
export interface Character {
  /** The first coin of each post follows one of these. */
  plots: Plot[];
  /** The share of posts that give the address of a coin that is already trading. */
  calls: number;
  /** The share of posts that are deleted when their coin is rugged. */
  deletes: number;
  /** How many posts the history has. */
  pastPosts: number;
}

const ordinary: Character = {
  plots: ["run", "pop", "pop", "pop", "rug", "rug", "dud"],
  calls: 0.1,
  deletes: 0.1,
  pastPosts: 24,
};
const hitMaker: Character = { plots: ["run", "pop", "pop", "pop", "pop", "dud"], calls: 0, deletes: 0, pastPosts: 26 };
const ignored: Character = { plots: ["dud", "dud", "dud", "dud", "dud", "pop"], calls: 0, deletes: 0, pastPosts: 16 };
const goodCaller: Character = { plots: ["run", "run", "run", "pop", "rug"], calls: 0.8, deletes: 0, pastPosts: 23 };
const badCaller: Character = { plots: ["rug", "rug", "pop", "dud"], calls: 0.8, deletes: 0.2, pastPosts: 19 };
const rugger: Character = { plots: ["rug", "rug", "rug", "rug", "dud"], calls: 0.4, deletes: 0.7, pastPosts: 24 };

const BY_NAME: Partial<Record<string, Character>> = {
  "Orbit Works": hitMaker,
  "City Zoo Keepers": hitMaker,
  "Parks Bureau": ignored,
  "Robot Kitchen": ignored,
  "Pixel Garden 🌱": ignored,
  "Curve Watcher 📈": goodCaller,
  "Sky Ledger": { ...goodCaller, calls: 1 },
  "Trench Notes": badCaller,
  "Tide Tables": { ...badCaller, calls: 1 },
  "Night Shift Dev": rugger,
  // These two have too few posts for a score.
  "Fresh Account": { ...rugger, pastPosts: 4 },
  "Reply Machine": { ...ignored, pastPosts: 7 },
};

export const characterOf = ({ name }: Author): Character => BY_NAME[name] ?? ordinary;

export const COPYCAT_PLOTS: Plot[] = ["dud", "dud", "dud", "dud", "pop", "rug"];

/** How many slots after a post its coins are launched. */
export const launchDelay = (random: Random, isCopycat: boolean): number =>
  isCopycat ? random.whole(4, 45) : random.whole(1, 3);

/** How many slots after a post its author deletes it: about when the insiders sell. Undefined if it stays up. */
export function deletionDelay(random: Random, author: Author, plot: Plot): number | undefined {
  return plot === "rug" && random.chance(characterOf(author).deletes) ? random.whole(120, 260) : undefined;
}
