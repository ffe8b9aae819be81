export const GROUPINGS = ["author", "launchpad", "hour", "exit", "preset", "wallet"] as const;
export type Grouping = (typeof GROUPINGS)[number];

export const LONGEST_NOTE = 500;
