import { batch } from "@legendapp/state";
import { Signal } from "../../../protocol/base/signal";
import { focusedPane$, type PaneId } from "../../ui/focus";
import { presetFor, PRESETS } from "./presets";
import { changed, layoutCalled, type NamedLayout, PRESET_LAYOUTS, type LayoutList } from "./saved-layouts";
import { dockPane, type LayoutNode, panesIn, removePane } from "./tree";
import { remembered } from "../remembered";
import { smallScreen$ } from "../screen";
import { value } from "../../ui/value";

/** The terminal opens on this pane, and Escape returns to it. */
export const HOME_PANE: PaneId = "feed";
focusedPane$.set(HOME_PANE);

const fittingPreset = typeof innerWidth === "undefined" ? "Laptop" : presetFor(innerWidth, innerHeight);

export const layouts$ = value<LayoutList>(PRESET_LAYOUTS);
/** The user changed the layouts, so they need storing. */
export const layoutsEdited = new Signal<LayoutList>();
/** Kept by the browser, so that each of a user's screens opens its own layout. */
const chosenName$ = remembered<string>("mintwire-layout", fittingPreset);

export const maximised$ = value(false);
/** The "visitor": a pane that is not in the layout, but is open beside it for now. */
export const visitor$ = value<PaneId | null>(null);

export function activeLayout(): NamedLayout {
  const layouts = layouts$.get();
  const found = layoutCalled(layouts, chosenName$.get()) ?? layoutCalled(layouts, fittingPreset) ?? layouts[0];
  return found ?? { name: fittingPreset, saved: PRESETS[fittingPreset] };
}

export function activeRoot(): LayoutNode {
  const { draft, saved } = activeLayout();
  return draft ?? saved;
}

/** The layout with its visitor, as the screen shows it. */
export function shownRoot(): LayoutNode {
  const visitor = visitor$.get();
  return visitor ? dockPane(activeRoot(), visitor, "right") : activeRoot();
}

export const layoutNames = (): string[] => layouts$.get().map(({ name }) => name);

export function openPane(pane: PaneId): void {
  if (!panesIn(activeRoot()).includes(pane)) visitor$.set(pane);
}

/** Ensures that no pane is on screen twice, and that the focused pane is on screen. */
function settle(): void {
  const panes = panesIn(activeRoot());
  if (panes.some((pane) => pane === visitor$.peek())) visitor$.set(null);
  if (![...panes, visitor$.peek()].includes(focusedPane$.peek())) focusedPane$.set(panes[0] ?? HOME_PANE);
}

/** Takes the stored layouts. The pane in use stays open. */
export function receiveLayouts(layouts: LayoutList): void {
  batch(() => {
    layouts$.set(layouts);
    openPane(focusedPane$.peek());
    settle();
  });
}

export function editLayouts(layouts: LayoutList, activeName = activeLayout().name): void {
  batch(() => {
    layouts$.set(layouts);
    chosenName$.set(activeName);
    settle();
  });
  layoutsEdited.emit(layouts);
}

export function editLayout(edit: (root: LayoutNode) => LayoutNode): void {
  const draft = edit(activeRoot());
  if (JSON.stringify(draft) === JSON.stringify(activeRoot())) return;
  editLayouts(changed(layouts$.peek(), activeLayout().name, (layout) => ({ ...layout, draft })));
}

/** Rearranges some panes. If the visitor is among them, it joins the layout. */
export function arrange(involved: (PaneId | undefined)[], edit: (root: LayoutNode) => LayoutNode): void {
  const withVisitor = involved.some((pane) => pane === visitor$.peek());
  maximised$.set(false);
  editLayout((root) => edit(withVisitor ? shownRoot() : root));
}

export function switchLayout(index: number): void {
  const layout = layouts$.peek()[index];
  if (!layout) return;
  batch(() => {
    chosenName$.set(layout.name);
    visitor$.set(null);
    maximised$.set(false);
    settle();
  });
}

export const canArrange = (): boolean => !smallScreen$.get();
export const canClose = (pane: PaneId): boolean => canArrange() && activeRoot() !== pane;

export function closePane(pane: PaneId): void {
  batch(() => {
    maximised$.set(false);
    if (pane === visitor$.peek()) visitor$.set(null);
    else editLayout((root) => removePane(root, pane));
    settle();
  });
}
