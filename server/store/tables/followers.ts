export type FollowerTables = object;
