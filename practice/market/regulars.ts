import type { Address } from "../../protocol/solana/address";
import { namedAddress } from "../chain/addresses";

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
