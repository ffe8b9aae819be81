import type { FollowerParts } from "../../server/followers/parts";
import type { Wired } from "./surroundings";

export function wireFollowers(): Wired<FollowerParts> {
  return { parts: { smartFollowers: { of: () => null } }, running: [] };
}
