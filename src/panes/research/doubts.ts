import type { ReplayTrade } from "../../../protocol/research/replay";

interface Doubt {
  fits: (trade: ReplayTrade) => boolean;
  mark: string;
  /** After a count of such trades. */
  said: string;
  meaning: string;
}

/** The ways in which a replayed trade's result rests on an assumption. */
export const DOUBTS: Doubt[] = [
  {
    fits: ({ ending }) => ending === "open",
    mark: "Open",
    said: "stayed open",
    meaning: "It was still open when its recording ended, and counts as sold at the last price.",
  },
  {
    fits: ({ ending }) => ending === "unsellable",
    mark: "Unsold",
    said: "could not be sold",
    meaning: "It could not be sold, and counts as worth nothing.",
  },
  {
    fits: ({ metGap }) => metGap,
    mark: "Gap",
    said: "met a gap",
    meaning: "The recording has a gap while it was held, so an exit may have been missed.",
  },
];

export const doubtsOf = (trade: ReplayTrade): Doubt[] => DOUBTS.filter(({ fits }) => fits(trade));
