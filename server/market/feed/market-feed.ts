import type { Cancel } from "../../../protocol/base/clock";
import type { Signal } from "../../../protocol/base/signal";
import type { VenueId } from "../../../protocol/market/coin";
import type { Address } from "../../../protocol/solana/address";
import type { MarketEvent } from "../../venues/venue";

/** The events of one transaction. */
export interface ObservedTransaction {
  signature: string;
  slot: number;
  events: MarketEvent[];
  /** When it happened, if that was not just now. */
  at?: number;
}

/** Where market events come from. Plain RPC fills it today; a Geyser stream would cover every venue. */
export interface MarketFeed {
  /** Launches, and the trades of the coins that are followed or covered. Each comes once, though not always in the chain's order. */
  readonly observed: Signal<ObservedTransaction>;
  /** The feed has started or restarted, so whatever came just before was missed. */
  readonly resumed: Signal<{ again: boolean }>;
  /** A venue that was covered no longer is. */
  readonly interrupted: Signal<VenueId>;
  /** Something of one followed coin was missed: in that slot, or else since it was last heard of. */
  readonly missed: Signal<{ mint: Address; slot?: number }>;
  start(): Cancel;
  /** Whether all of a venue's trades are being reported without being asked for. */
  covers(venue: VenueId): boolean;
  /** Reports one coin's trades on every venue. `onHearing` is called with whether they are currently arriving. */
  follow(mint: Address, onHearing: (heard: boolean) => void): Cancel;
}
