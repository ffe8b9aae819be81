export const GROUPINGS = ["author", "launchpad", "hour", "exit", "preset", "wallet", "rule"] as const;
export type Grouping = (typeof GROUPINGS)[number];

export const LONGEST_NOTE = 500;

/** Any take-profit counts as "tp", and any stop that stands still as "sl". */
export const endingOfLevel = (id: string): string => id.replace(/^tp\d.*/, "tp").replace(/^sl_.*/, "sl");
