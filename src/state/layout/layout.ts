import { batch } from "@legendapp/state";
import { Signal } from "../../../protocol/base/signal";
import { focusedPane$, type PaneId } from "../../ui/focus";
import { presetFor, PRESETS } from "./presets";
import { changed, layoutCalled, type NamedLayout, PRESET_LAYOUTS, type LayoutList } from "./saved-layouts";
import { dockPane, type LayoutNode, panesIn, placePane, removePane } from "./tree";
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
/** "Visitors": panes that are not in the layout, but are open beside it for now. There is seldom more than one. */
export const visitors$ = value<readonly PaneId[]>([]);
export const isVisitor = (pane: PaneId): boolean => visitors$.get().includes(pane);

function dismissVisitors(leaves: (pane: PaneId) => boolean): void {
  if (visitors$.peek().some(leaves)) visitors$.set(visitors$.peek().filter((pane) => !leaves(pane)));
}

export function activeLayout(): NamedLayout {
  const layouts = layouts$.get();
  const found = layoutCalled(layouts, chosenName$.get()) ?? layoutCalled(layouts, fittingPreset) ?? layouts[0];
  return found ?? { name: fittingPreset, saved: PRESETS[fittingPreset] };
}

export function activeRoot(): LayoutNode {
  const { draft, saved } = activeLayout();
  return draft ?? saved;
}

/** The layout with its visitors, as the screen shows it. */
export function shownRoot(): LayoutNode {
  const [first, second] = visitors$.get();
  const root = first ? dockPane(activeRoot(), first, "right") : activeRoot();
  return first && second ? placePane(root, second, first, "down") : root;
}

export const layoutNames = (): string[] => layouts$.get().map(({ name }) => name);

export const isOpen = (pane: PaneId): boolean => panesIn(activeRoot()).includes(pane) || isVisitor(pane);

/** A pane that is not in the layout takes the visitors' place, but for the one that is `kept`. */
export function openPane(pane: PaneId, kept?: PaneId): void {
  if (!isOpen(pane)) visitors$.set([...visitors$.peek().filter((visitor) => visitor === kept), pane]);
}

/** Ensures that no pane is on screen twice, and that the focused pane is on screen. */
function settle(): void {
  const panes = panesIn(activeRoot());
  dismissVisitors((pane) => panes.includes(pane));
  if (!isOpen(focusedPane$.peek())) focusedPane$.set(panes[0] ?? HOME_PANE);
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

/** Rearranges some panes. If a visitor is among them, the visitors join the layout. */
export function arrange(involved: (PaneId | undefined)[], edit: (root: LayoutNode) => LayoutNode): void {
  const withVisitor = involved.some((pane) => pane !== undefined && isVisitor(pane));
  maximised$.set(false);
  editLayout((root) => edit(withVisitor ? shownRoot() : root));
}

export function switchLayout(index: number): void {
  const layout = layouts$.peek()[index];
  if (!layout) return;
  batch(() => {
    chosenName$.set(layout.name);
    dismissVisitors(() => true);
    maximised$.set(false);
    settle();
  });
}

export const canArrange = (): boolean => !smallScreen$.get();
export const canClose = (pane: PaneId): boolean => canArrange() && activeRoot() !== pane;

export function closePane(pane: PaneId): void {
  batch(() => {
    maximised$.set(false);
    if (isVisitor(pane)) dismissVisitors((visitor) => visitor === pane);
    else editLayout((root) => removePane(root, pane));
    settle();
  });
}
