import type { ExecutionParts } from "../execution/parts";
import type { Portfolio } from "../positions/portfolio";
import type { BuyLimits } from "./checks/buy-limits";
import type { OrderChecks } from "./checks/order-checks";
import type { OrderService } from "./order-service";
import type { TradeRequests } from "./trade-requests";
import type { TradedPosts } from "./traded-posts";
import type { VenueTrials } from "./venue-trials";
import type { PlatformFees } from "../execution/platform-fees";

export interface OrderParts {
  orderService: OrderService;
  orderChecks: OrderChecks;
  trades: TradeRequests;
  tradedPosts: TradedPosts;
  portfolio: Portfolio;
  platformFees: PlatformFees;
  limits: BuyLimits;
  venueTrials: VenueTrials;
}

export type TradingParts = ExecutionParts & OrderParts;
