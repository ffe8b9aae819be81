import { focusPane, showPane } from "../state/layout/focus";
import { toast } from "../ui/toasts/toast";
import { canRun, type Command, isInFocus } from "./command";
import { holdKeysFor } from "./held-keys";

export const explain = (why: string): void => toast.info(why, { id: "unavailable", duration: 2_500 });

/** Runs a command, whether it came from a key, the palette or a button. */
export function dispatch(command: Command): void {
  const { pane, leadsTo, unavailable } = command;
  if (!canRun(command)) return explain(unavailable?.() ?? "That does not apply just now.");
  // The focus moves only for a command that leads somewhere, since it decides what the next key means.
  if (pane && !isInFocus(command)) (leadsTo ? focusPane : showPane)(pane);
  command.run?.();
  if (leadsTo) holdKeysFor(leadsTo);
}
