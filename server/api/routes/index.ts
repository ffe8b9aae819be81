import type { Routes } from "../api";
import { alertRoutes } from "./alerts";
import { authRoutes } from "./auth";
import { apiKeyRoutes } from "./api-keys";
import { billingRoutes, planRoutes } from "./billing";
import { followedRoutes } from "./followed";
import { messageRoutes } from "./messages";
import { automationRoutes } from "./automations";
import { coinRoutes } from "./coins";
import { developerRoutes } from "./developers";
import { drillRoutes } from "./drills";
import { historyRoutes } from "./history";
import { documentRoutes } from "./documents";
import { imageRoutes } from "./images";
import { instanceRoutes } from "./instance";
import { orderPreviewRoutes } from "./order-previews";
import { settingsRoutes } from "./settings";
import { followerRoutes } from "./followers";
import { operationsRoutes } from "./operations";
import { sourceRoutes, webhookRoutes } from "./sources";
import { tradingRoutes } from "./trading";
import { walletRoutes } from "./wallets";
import { journalRoutes } from "./journal";
import { researchRoutes } from "./research";
import { ruleRoutes } from "./rules";

export const openRoutes: Routes[] = [
  instanceRoutes,
  authRoutes,
  imageRoutes,
  planRoutes,
  webhookRoutes,
  operationsRoutes,
];

/** These need a bearer token, which is checked before the body is read. */
export const userRoutes: Routes[] = [
  settingsRoutes,
  walletRoutes,
  tradingRoutes,
  orderPreviewRoutes,
  documentRoutes,
  apiKeyRoutes,
  billingRoutes,
  messageRoutes,
  alertRoutes,
  automationRoutes,
  coinRoutes,
  developerRoutes,
  followedRoutes,
  drillRoutes,
  historyRoutes,
  journalRoutes,
  ruleRoutes,
  researchRoutes,
  sourceRoutes,
  followerRoutes,
];
