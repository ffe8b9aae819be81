import type { Address } from "../../protocol/solana/address";
import { namedAddress } from "../chain/addresses";
import type { Random } from "../random";

/** How a coin's life goes. */
export type Plot = "dud" | "pop" | "rug" | "run";

interface Habits {
  plots: Plot[];
  /** About how long after a launch they sell everything. */
  sellsAfterSlots: number;
}

const HABITS: Habits[] = [
  // Launches duds, and is out within seconds.
  { plots: ["dud"], sellsAfterSlots: 20 },
  // Sells a few seconds before the rest of the bundle does.
  { plots: ["rug"], sellsAfterSlots: 140 },
  // Takes a profit near the top.
  { plots: ["pop"], sellsAfterSlots: 110 },
  // Launches coins that do well, and holds them.
  { plots: ["run", "pop"], sellsAfterSlots: Infinity },
];

/** The made-up developers who launch again and again. */
export const regulars: (Habits & { wallet: Address })[] = HABITS.map((habits, index) => ({
  ...habits,
  wallet: namedAddress(`creator ${index}`),
}));

/** The share of launches that go to a regular developer whose habits fit the coin's plot. */
const REGULARS_SHARE = 0.6;

export function inventCreator(random: Random, plot: Plot): Address {
  const fitting = regulars.filter(({ plots }) => plots.includes(plot));
  return random.chance(REGULARS_SHARE) ? random.pick(fitting).wallet : random.address();
}
