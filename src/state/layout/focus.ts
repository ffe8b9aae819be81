import { batch } from "@legendapp/state";
import { focusedPane$, openPane } from "./layout";
import type { PaneId, Side } from "./tree";

const elementOf = (pane: PaneId): HTMLElement | null => document.querySelector(`[data-pane="${pane}"]`);

/** Puts the browser's focus where the terminal's is: on the pane's list, or else on the pane. */
export function restoreFocus(): void {
  const pane = elementOf(focusedPane$.peek());
  (pane?.querySelector<HTMLElement>("[data-pane-focus]") ?? pane)?.focus({ preventScroll: true });
}

/** Whether the browser's focus is on nothing, or on a pane that the terminal has left. */
export function focusIsAdrift(): boolean {
  if (document.querySelector('[role="dialog"], [role="alertdialog"], [role="menu"]')) return false;
  const active = document.activeElement;
  if (!active || active === document.body || active === elementOf(focusedPane$.peek())) return true;
  const pane = active.closest<HTMLElement>("[data-pane]");
  return pane !== null && pane.dataset.pane !== focusedPane$.peek();
}

export function catchFocus(): void {
  if (focusIsAdrift()) restoreFocus();
}

export function focusPane(pane: PaneId): void {
  batch(() => {
    openPane(pane);
    focusedPane$.set(pane);
  });
  restoreFocus();
}

/** The nearest pane on that side, as the screen shows it; of several, the one closest to this pane's top left. */
export function neighbourOf(pane: PaneId, direction: Side): PaneId | undefined {
  const from = elementOf(pane)?.getBoundingClientRect();
  if (!from) return undefined;
  const candidates = [...document.querySelectorAll<HTMLElement>("[data-pane]")].flatMap((element) => {
    const to = element.getBoundingClientRect();
    const gap = {
      left: from.left - to.right,
      right: to.left - from.right,
      up: from.top - to.bottom,
      down: to.top - from.bottom,
    }[direction];
    const sideways = direction === "left" || direction === "right";
    const facing = sideways
      ? to.top < from.bottom && to.bottom > from.top
      : to.left < from.right && to.right > from.left;
    const offset = Math.abs(sideways ? to.top - from.top : to.left - from.left);
    return gap > -1 && facing ? { id: element.dataset.pane as PaneId, gap: Math.round(gap), offset } : [];
  });
  return candidates.sort((a, b) => a.gap - b.gap || a.offset - b.offset)[0]?.id;
}
