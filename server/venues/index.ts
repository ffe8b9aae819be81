import type { Address } from "../../protocol/address";
import type { VenueId } from "../../protocol/coin";
import { pump } from "./pump";
import { pumpSwap } from "./pumpswap";
import type { Venue } from "./venue";

export const venues: readonly Venue[] = [pump, pumpSwap];

const byProgram = new Map(venues.map((venue) => [venue.program, venue]));

export const venueOfProgram = (program: Address): Venue | undefined => byProgram.get(program);
export const venueById = (id: VenueId | null): Venue | undefined => venues.find((venue) => venue.id === id);
