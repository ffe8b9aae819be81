import type { VenueId } from "./coin";

/** How venues differ, for code that should not know any of them by name. */
interface VenueTraits {
  /** The server can decode its pools and trades. If not, a coin there has only a polled price. */
  readable: boolean;
  /** Its swaps can be built before the key press. If not, each is built and simulated for its own order. */
  armable: boolean;
  /** Its quotes say how much of the amount is the venue's fee. */
  itemisesFee: boolean;
}

const USUAL: VenueTraits = { readable: true, armable: true, itemisesFee: true };
const EXCEPTIONS: Partial<Record<VenueId, VenueTraits>> = {
  jupiter: { readable: false, armable: false, itemisesFee: false },
};

/** A venue that is not known yet has the usual traits. */
export const venueTraits = (venue: VenueId | null | undefined): VenueTraits => EXCEPTIONS[venue ?? ""] ?? USUAL;
