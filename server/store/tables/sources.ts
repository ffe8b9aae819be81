export type SourceTables = object;
