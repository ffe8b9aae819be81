export type OperationsParts = object;
