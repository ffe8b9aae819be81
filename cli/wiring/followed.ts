import type { FollowedParts } from "../../server/market/parts";
import { FollowedAlerts } from "../../server/market/traders/followed-alerts";
import { FollowedWallets } from "../../server/market/traders/followed-wallets";
import type { Given, Wired } from "./infrastructure";

export async function wireFollowed(given: Given<"traderFeed" | "coins" | "spareRpc">): Promise<Wired<FollowedParts>> {
  const { traderFeed, coins, spareRpc, notices, changes, db, clock, log } = given;
  const followedWallets = new FollowedWallets({ traderFeed, db, clock });
  await followedWallets.load();
  const alerts = new FollowedAlerts({ traderFeed, followedWallets, coins, spareRpc, notices, changes, clock, log });
  return { parts: { followedWallets }, running: [alerts] };
}
