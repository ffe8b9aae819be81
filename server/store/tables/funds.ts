export type FundsTables = object;
