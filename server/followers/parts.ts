import type { SmartFollower } from "../../protocol/post";

export interface FollowerLookup {
  /** The chosen accounts that follow this X user, or null where the index cannot tell. */
  of(xUserId: string): SmartFollower[] | null;
}

export interface FollowerParts {
  smartFollowers: FollowerLookup;
}
