import type { ServerStatus } from "../../protocol/instance/instance";
import type { AccountParts } from "../accounts/parts";
import type { AutomationParts } from "../automation/parts";
import type { Basics } from "../base/basics";
import type { BillingParts } from "../billing/parts";
import type { NodeBudget } from "../chain/budget/node-budget";
import type { ChainParts } from "../chain/parts";
import type { AccountWatcher } from "../chain/subscriptions/account-watcher";
import type { DeveloperParts, FollowedParts, MarketParts } from "../market/parts";
import type { Prices } from "../market/prices/prices";
import type { MediaParts } from "../media/parts";
import type { AlertParts } from "../notifications/alerts/parts";
import type { InboxParts } from "../notifications/inbox/parts";
import type { OperationsParts } from "../operations/parts";
import type { TradingParts } from "../orders/parts";
import type { JournalParts } from "../positions/journal/parts";
import type { FollowerParts } from "../posts/followers/parts";
import type { PostParts } from "../posts/parts";
import type { ResearchParts } from "../research/parts";
import type { Database } from "../store/database";
import type { TransferParts } from "../transfers/parts";
import type { WalletParts } from "../wallets/parts";

/** Everything that the API may call. */
export type Services = Basics &
  ChainParts &
  MediaParts &
  FollowerParts &
  PostParts &
  MarketParts &
  DeveloperParts &
  FollowedParts &
  OperationsParts &
  WalletParts &
  BillingParts &
  AccountParts &
  TradingParts &
  JournalParts &
  TransferParts &
  AutomationParts &
  ResearchParts &
  AlertParts &
  InboxParts & {
    db: Database;
    nodeBudget: NodeBudget;
    prices: Prices;
    sidePrices: Prices;
    sideWatcher: AccountWatcher;
    status(): ServerStatus;
  };
