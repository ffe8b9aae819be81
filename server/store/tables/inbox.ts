export type InboxTables = object;
