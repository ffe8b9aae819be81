import { namedAddress } from "../chain/addresses";

export const SOL = 1_000_000_000;
/** The made-up traders. */
export const crowd = Array.from({ length: 160 }, (_, index) => namedAddress(`trader ${index}`));
