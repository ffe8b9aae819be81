import { value } from "./value";

/** The id that a pane registers under. Stored layouts hold it, so it never changes. */
export type PaneId = string;

/** The pane that keys go to. The browser's own focus is kept on it by the functions below. */
export const focusedPane$ = value<PaneId>("");

export const elementOf = (pane: PaneId): HTMLElement | null => document.querySelector(`[data-pane="${pane}"]`);

/** Puts the browser's focus where the terminal's is: on the pane's list, or else on the pane. */
export function restoreFocus(): void {
  const pane = elementOf(focusedPane$.peek());
  (pane?.querySelector<HTMLElement>("[data-pane-focus]") ?? pane)?.focus({ preventScroll: true });
}

/** Whether the browser's focus is on nothing, or on a pane that the terminal has left. */
export function isFocusLost(): boolean {
  const active = document.activeElement ?? document.body;
  const pane = active.closest<HTMLElement>("[data-pane]");
  const isAstray = pane ? pane === active || pane.dataset.pane !== focusedPane$.peek() : active === document.body;
  // Last, since it searches the whole page, and this is asked whenever a list changes.
  return isAstray && !document.querySelector('[role="dialog"], [role="alertdialog"], [role="menu"]');
}

export function catchFocus(): void {
  if (isFocusLost()) restoreFocus();
}
