import type { Random } from "../random";

export interface Topic {
  /** What a coin about this post would be called. */
  name: string;
  symbol: string;
  text: string;
}

// prettier-ignore
const PETS = [
  "Biscuit", "Mochi", "Gizmo", "Pickle", "Waffle", "Noodle", "Bongo", "Tofu", "Ziggy", "Pepper", "Fudge", "Momo",
  "Rocket", "Olive", "Nacho", "Pogo", "Dumpling", "Sprout", "Bagel", "Kiwi", "Turbo", "Clover", "Jelly", "Peanut",
];
// prettier-ignore
const ANIMALS: [name: string, emoji: string][] = [
  ["otter", "🦦"], ["hippo", "🦛"], ["penguin", "🐧"], ["frog", "🐸"], ["llama", "🦙"], ["octopus", "🐙"],
  ["raccoon", "🦝"], ["sloth", "🦥"], ["goose", "🪿"], ["hedgehog", "🦔"], ["seal", "🦭"], ["owl", "🦉"],
];
const PLACES = [
  "the town hall",
  "a ferry",
  "the launch pad",
  "a live weather report",
  "the stock exchange",
  "a bakery",
];

interface Words {
  pet: string;
  animal: string;
  emoji: string;
  place: string;
  symbol: string;
  count: number;
}

const STORIES: ((words: Words) => string)[] = [
  (w) => `Meet ${w.pet} ${w.emoji} our newest ${w.animal}, born this morning and already in charge.`,
  (w) => `BREAKING: ${w.animal} named ${w.pet} walks into ${w.place} and refuses to leave ${w.emoji} #${w.pet}`,
  (w) => `We asked you to name the ${w.animal}. ${w.count},000 votes later, it is ${w.pet}. You did this.`,
  (w) => `Next flight's zero-g indicator: a plush ${w.animal} called ${w.pet} 🚀${w.emoji}`,
  (w) => `${w.emoji} $${w.symbol} is all over my timeline. Volume > sense & nobody has read a thing.`,
  (w) => `Day ${w.count} of ${w.pet} the ${w.animal} turning up at ${w.place}.\n\nStaff have made a badge.`,
  (w) =>
    `Our new model is called ${w.pet}. It is smaller, faster and oddly fond of ${w.animal} facts. https://example.com/${w.pet.toLowerCase()}`,
  (w) => `Officials confirm that ${w.pet}, the missing ${w.animal}, was asleep in ${w.place} all along ${w.emoji}`,
  (w) => `drew ${w.pet} the ${w.animal} in ${w.count} minutes, be kind ✏️ #art`,
];

export const REMARKS = [
  "This is the one everybody will be talking about tonight.",
  "Three copies of this already. Check which came first.",
  "gm to this and nothing else ☀️",
  "Not advice, but I have seen worse ideas reach a million.",
  "Watch the top holders before you touch anything 👀",
];

export function inventTopic(random: Random): Topic {
  const pet = random.pick(PETS);
  const [animal, emoji] = random.pick(ANIMALS);
  const symbol = pet.toUpperCase();
  const text = random.pick(STORIES)({
    pet,
    animal,
    emoji,
    symbol,
    place: random.pick(PLACES),
    count: random.whole(3, 90),
  });
  return { name: `${pet} the ${animal.charAt(0).toUpperCase()}${animal.slice(1)}`, symbol, text };
}

export function callText({ symbol, mint }: { symbol: string; mint: string }, remark: string): string {
  return `$${symbol} 👀 ${remark}\n\n${mint}`;
}

/** Addressed to the launcher account that the server knows by default. */
export function launchRequest({ name, symbol }: Topic): string {
  return `@launchcoin $${symbol} + ${name}\n\nA made-up launch on the practice net.`;
}

/** Copycats keep the ticker and fiddle with the name. */
export function copycatName(random: Random, { name, symbol }: Topic): string {
  return random.pick([name, `Official ${symbol}`, `Baby ${symbol}`, `${symbol} on Sol`, `Justice for ${symbol}`]);
}

export function launchAnswer(handle: string, { symbol }: Topic, mint: string): string {
  return `@${handle} Your made-up coin $${symbol} is live. https://believe.app/coin/${mint}`;
}
