export type AutomationTables = object;
