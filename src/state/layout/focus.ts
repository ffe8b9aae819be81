import { batch } from "@legendapp/state";
import { elementOf, focusedPane$, type PaneId, restoreFocus } from "../../ui/focus";
import { canArrange, isOpen, isVisitor, maximised$, openPane } from "./layout";
import type { Side } from "./tree";

export function focusPane(pane: PaneId): void {
  batch(() => {
    openPane(pane);
    focusedPane$.set(pane);
  });
  restoreFocus();
}

/** Brings a pane into sight. It gets the focus only if it has to take the focused pane's place. */
export function showPane(pane: PaneId): void {
  if (isVisitor(focusedPane$.peek()) && !isOpen(pane)) focusPane(pane);
  else showBeside(pane);
}

/** Brings a pane into sight, and keeps the focused one. A small screen has room for only one, so there the focus moves. */
export function showBeside(pane: PaneId): void {
  if (!canArrange()) return focusPane(pane);
  batch(() => {
    if (pane !== focusedPane$.peek()) maximised$.set(false);
    openPane(pane, focusedPane$.peek());
  });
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
    return gap > -1 && facing ? { id: element.dataset.pane, gap: Math.round(gap), offset } : [];
  });
  return candidates.sort((a, b) => a.gap - b.gap || a.offset - b.offset)[0]?.id;
}
