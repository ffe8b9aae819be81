import type { SmartFollowers } from "./smart-followers";

export interface FollowerParts {
  smartFollowers: SmartFollowers;
}
