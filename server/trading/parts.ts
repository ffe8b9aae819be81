import type { Books } from "./books";
import type { BuyLimits } from "./buy-limits";
import type { Halts } from "./halts";
import type { OrderStore } from "./order-store";
import type { Outbox } from "./outbox";
import type { Portfolio } from "./portfolio";
import type { SwapDesk } from "./swap-desk";
import type { TradeRequests } from "./trade-requests";
import type { VenueTrials } from "./venue-trials";

export interface TradingParts {
  orders: OrderStore;
  books: Books;
  outbox: Outbox;
  desk: SwapDesk;
  trades: TradeRequests;
  portfolio: Portfolio;
  halts: Halts;
  limits: BuyLimits;
  venueTrials: VenueTrials;
}
