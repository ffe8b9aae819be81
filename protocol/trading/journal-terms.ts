export const GROUPINGS = ["author", "launchpad", "hour", "exit", "preset", "wallet", "rule"] as const;
export type Grouping = (typeof GROUPINGS)[number];

export const LONGEST_NOTE = 500;
