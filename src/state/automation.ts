import type { AutomationState, Protection } from "../../protocol/automation";
import { value } from "./value";

export const automation$ = value<AutomationState | null>(null);

export function protectionOf(positionId: string | undefined): Protection | undefined {
  return automation$.get()?.protections.find((protection) => protection.positionId === positionId);
}
