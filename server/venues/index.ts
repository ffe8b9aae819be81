import type { VenueId } from "../../protocol/market/coin";
import type { Address } from "../../protocol/solana/address";
import { cpmm } from "./cpmm";
import { damm2 } from "./damm2";
import { dbc } from "./dbc";
import { launchLab } from "./launchlab";
import { pump } from "./pump";
import { pumpSwap } from "./pumpswap";
import type { Venue } from "./venue";

/** Each curve with the pool that its coins graduate to, in the order in which a coin is looked for. */
export const venuePairs: readonly (readonly Venue[])[] = [
  [pump, pumpSwap],
  [launchLab, cpmm],
  [dbc, damm2],
];
export const venues: readonly Venue[] = venuePairs.flat();
/** Trades the coins that none of those do. */
export const FALLBACK_VENUE: VenueId = "jupiter";

const byProgram = new Map(venues.map((venue) => [venue.program, venue]));

export const venueOfProgram = (program: Address): Venue | undefined => byProgram.get(program);
export const venueById = (id: VenueId | null): Venue | undefined => venues.find((venue) => venue.id === id);
