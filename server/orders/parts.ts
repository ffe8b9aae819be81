import type { Halts } from "../accounts/halts";
import type { Outbox } from "../execution/chain/outbox";
import type { OrderStore } from "../execution/order-store";
import type { Portfolio } from "../positions/portfolio";
import type { Books } from "../positions/position-store";
import type { BuyLimits } from "./checks/buy-limits";
import type { SwapDesk } from "./order-service";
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
