import type { AutomationState, Protection } from "../../../protocol/trading/automation";
import type { Strategy } from "../../../protocol/trading/strategy";
import { exitsWait } from "../outage";
import { value } from "../../ui/value";

export const automation$ = value<AutomationState | null>(null);
/** Follows the query cache, for commands. Null until they have loaded. */
export const strategies$ = value<readonly Strategy[] | null>(null);

export function protectionOf(positionId: string | undefined): Protection | undefined {
  return automation$.get()?.protections.find((protection) => protection.positionId === positionId);
}

/** An armed stop protects nothing while the engine cannot fire it. */
export function shownStateOf({ state }: Protection): Protection["state"] | "waiting" {
  return state === "protected" && exitsWait() ? "waiting" : state;
}

export function strategyById(id: string | null | undefined): Strategy | undefined {
  return strategies$.get()?.find((strategy) => strategy.id === id);
}
