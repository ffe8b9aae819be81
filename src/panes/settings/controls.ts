import { PERCENT, SOL } from "./units";

export const toggle = { kind: "toggle" } as const;
export const slippage = { kind: "number", unit: PERCENT, step: 0.1 } as const;
export const bribe = { kind: "number", unit: SOL, step: 0.001 } as const;
export const priorityFee = { kind: "number", unit: SOL, step: 0.0001 } as const;
