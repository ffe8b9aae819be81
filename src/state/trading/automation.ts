import type { AutomationState, Protection } from "../../../protocol/trading/automation";
import { isAboveEntry } from "../../../protocol/trading/levels";
import type { Position } from "../../../protocol/trading/position";
import type { Strategy } from "../../../protocol/trading/strategy";
import { onPaper } from "../account";
import { pushed } from "../live";
import { exitsWait } from "../outage";
import { value } from "../../ui/value";

export const automation$ = pushed<AutomationState>();
/** Follows the query cache, for commands. Null until they have loaded. */
export const strategies$ = value<readonly Strategy[] | null>(null);

/** Of the active wallet's kind. */
export const today = (): AutomationState["paper"] | undefined =>
  automation$.pick((state) => (onPaper() ? state.paper : state));

export function protectionOf(positionId: string | undefined): Protection | undefined {
  return automation$.pick(({ protections }) => protections.find((one) => one.positionId === positionId));
}

export const hasStopAboveEntry = (position: Position | undefined): boolean =>
  protectionOf(position?.id)?.levels.some(({ id, state }) => state === "armed" && isAboveEntry(id)) ?? false;

/** An armed stop protects nothing while the engine cannot fire it, and with no word from the server nothing is known. */
export function shownStateOf({ state }: Protection): Protection["state"] | "waiting" | "unknown" {
  if (exitsWait()) return state === "protected" ? "waiting" : state;
  return automation$.isStale() ? "unknown" : state;
}

export function strategyById(id: string | null | undefined): Strategy | undefined {
  return strategies$.get()?.find((strategy) => strategy.id === id);
}
