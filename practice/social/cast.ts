export interface Author {
  id: string;
  name: string;
  /** Longer than X allows, so that no made-up handle can be a real account's. */
  handle: string;
  followers: number;
  badge: "none" | "blue" | "business" | "government";
  bio: string;
}

const cast: [name: string, followers: number, badge: Author["badge"], bio: string][] = [
  ["Drill Desk", 250_000, "blue", "Posts whatever a drill tells it to."],
  ["Harbour Wire", 2_400_000, "business", "Odd news, all day."],
  ["Orbit Works", 8_100_000, "business", "Small rockets, large plans."],
  ["City Zoo Keepers", 640_000, "blue", "New arrivals every week."],
  ["Parks Bureau", 1_200_000, "government", "Trails, weather and wildlife."],
  ["Curve Watcher 📈", 86_000, "blue", "Charts before coffee."],
  ["Night Shift Dev", 23_400, "none", "Shipping at 3 a.m."],
  ["Meme Archive", 410_000, "blue", "Filing the internet."],
  ["Trench Notes", 12_800, "none", "Mostly losses, honestly."],
  ["Robot Kitchen", 57_000, "business", "Machines that almost cook."],
  ["Deep Sea Lab", 193_000, "blue", "What the cameras found."],
  ["Pixel Garden 🌱", 4_300, "none", "Tiny drawings."],
  ["Fresh Account", 42, "none", "Joined today."],
  ["Reply Machine", 610, "none", "First!"],
];

export const authors: Author[] = cast.map(([name, followers, badge, bio], index) => ({
  id: String(9_000_000_001 + index),
  name,
  handle: `practice_${name.toLowerCase().replace(/[^a-z]/g, "")}`.padEnd(16, "_"),
  followers,
  badge,
  bio: `${bio} A made-up account on the practice net.`,
}));

export const drillAuthor = authors[0] as Author;
/** Those who post of their own accord. */
export const storytellers = authors.filter((author) => author !== drillAuthor);

/** It has the handle that a server knows by default, and so is the one made-up account with a real name. */
export const launcher: Author = {
  id: "9000000999",
  name: "Practice Launcher",
  handle: "launchcoin",
  followers: 180_000,
  badge: "none",
  bio: "Stands in for Believe's launcher on the practice net.",
};

export const xAccounts = [...authors, launcher];

/** Larger accounts are followed by more of the made-up authors. */
export function followedBy(follower: Author): Author[] {
  const chance = (author: Author): number => (Number(follower.id.slice(-3)) * 7 + Number(author.id.slice(-3)) * 3) % 10;
  return authors.filter((author) => author !== follower && chance(author) < 2 * Math.log10(author.followers) - 4);
}

/** No name under .invalid can be registered. */
export const blueskyAuthors: Author[] = ["Sky Ledger", "Tide Tables"].map((name, index) => ({
  id: `did:plc:practice${"abc".charAt(index).repeat(16)}`,
  name,
  handle: `${name.toLowerCase().replace(" ", "-")}.practice.invalid`,
  followers: 31_000 * (index + 1),
  badge: "none",
  bio: "A made-up account on the practice net.",
}));
