import { flushSync } from "react-dom";
import { closeOverlay } from "../../ui/dialogs/overlay";
import { restoreFocus } from "../../ui/focus";

/** One opening of the palette. */
export interface Session {
  setText: (text: string) => void;
}

/** The dialog's focus trap must be gone before the action can move the focus. */
export function closeThen(action: () => void): void {
  flushSync(closeOverlay);
  restoreFocus();
  action();
}
