import type { Halts } from "../accounts/halts";
import type { OrderStore } from "../execution/order-store";
import type { Outbox } from "../execution/outbox";
import type { Portfolio } from "../positions/portfolio";
import type { PositionStore } from "../positions/position-store";
import type { BuyLimits } from "./checks/buy-limits";
import type { OrderService } from "./order-service";
import type { TradeRequests } from "./trade-requests";
import type { VenueTrials } from "./venue-trials";

export interface TradingParts {
  orders: OrderStore;
  positionStore: PositionStore;
  outbox: Outbox;
  orderService: OrderService;
  trades: TradeRequests;
  portfolio: Portfolio;
  halts: Halts;
  limits: BuyLimits;
  venueTrials: VenueTrials;
}
