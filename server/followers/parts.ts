export type FollowerParts = object;
