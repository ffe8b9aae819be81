import type { Clock } from "../../protocol/base/clock";
import type { Signal } from "../../protocol/base/signal";
import type { Mode, ServerStatus } from "../../protocol/instance/instance";
import type { Notice } from "../../protocol/notifications/notice";
import type { Resource } from "../../protocol/socket";
import type { AccountParts } from "../accounts/parts";
import type { AutomationParts } from "../automation/parts";
import type { Log } from "../base/log";
import type { BillingParts } from "../billing/parts";
import type { NodeBudget } from "../chain/budget/node-budget";
import type { ChainParts } from "../chain/parts";
import type { MarketParts } from "../market/parts";
import type { Prices } from "../market/prices/prices";
import type { MediaParts } from "../media/parts";
import type { AlertParts } from "../notifications/alerts/parts";
import type { InboxParts } from "../notifications/inbox/parts";
import type { ServiceHealth } from "../operations/contacts";
import type { OperationsParts } from "../operations/parts";
import type { TradingParts } from "../orders/parts";
import type { FollowerParts } from "../posts/followers/parts";
import type { PostParts } from "../posts/parts";
import type { Database } from "../store/database";
import type { TransferParts } from "../transfers/parts";
import type { WalletParts } from "../wallets/parts";

/** What every area may use. */
export interface Basics {
  mode: Mode;
  version: string;
  /** The operator's settings. Some are secrets. */
  env: Partial<Record<string, string>>;
  db: Database;
  clock: Clock;
  log: Log;
  serviceHealth: ServiceHealth;
  notices: Signal<Notice>;
  /** Tells a user's open terminals to fetch something again. */
  changes: Signal<{ userId: string; resource: Resource }>;
}

/** Everything that the API may call. */
export type Services = Basics &
  ChainParts &
  MediaParts &
  FollowerParts &
  PostParts &
  MarketParts &
  OperationsParts &
  WalletParts &
  BillingParts &
  AccountParts &
  TradingParts &
  TransferParts &
  AutomationParts &
  AlertParts &
  InboxParts & { nodeBudget: NodeBudget; prices: Prices; status(): ServerStatus };
