export type LeaseTables = object;
