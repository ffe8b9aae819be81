import type { FollowedParts } from "../../server/market/parts";
import { FollowedAlerts } from "../../server/market/traders/followed-alerts";
import { FollowedWallets } from "../../server/market/traders/followed-wallets";
import type { Given, Wired } from "./infrastructure";

export async function wireFollowed(given: Given<"traderFeed" | "coins" | "spareRpc">): Promise<Wired<FollowedParts>> {
  const followedWallets = new FollowedWallets(given);
  await followedWallets.load();
  return { parts: { followedWallets }, running: [new FollowedAlerts({ ...given, followedWallets })] };
}
