import type { OperationsParts } from "../../server/operations/parts";
import type { Wired } from "./surroundings";

export function wireOperations(): Wired<OperationsParts> {
  return { parts: {}, running: [] };
}
