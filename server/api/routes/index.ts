import type { Routes } from "../api";
import { authRoutes } from "./auth";
import { imageRoutes } from "./images";
import { instanceRoutes } from "./instance";
import { settingsRoutes } from "./settings";
import { tradingRoutes } from "./trading";
import { walletRoutes } from "./wallets";

export const openRoutes: Routes[] = [instanceRoutes, authRoutes, imageRoutes];

/** These need a bearer token, which is checked before the body is read. */
export const userRoutes: Routes[] = [settingsRoutes, walletRoutes, tradingRoutes];
