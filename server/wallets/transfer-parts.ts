export type TransferParts = object;
