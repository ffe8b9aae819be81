import type { PaneId } from "../../ui/focus";
import { mergeLists, type Versions } from "../merge";
import { PRESETS } from "./presets";
import { type LayoutNode, panesIn, tidy } from "./tree";

/** One for each digit key. */
const MOST_LAYOUTS = 9;
const LONGEST_NAME = 24;

export interface NamedLayout {
  name: string;
  saved: LayoutNode;
  /** What has been changed since it was saved. */
  draft?: LayoutNode;
}
/** A user's layouts, in the order of their keys. */
export type LayoutList = readonly NamedLayout[];

export const PRESET_LAYOUTS: LayoutList = Object.entries(PRESETS).map(([name, saved]) => ({ name, saved }));

export const cleanName = (typed: string): string => typed.normalize().trim().replace(/\s+/g, " ");
const folded = (name: string): string => cleanName(name).toLowerCase();
export const layoutCalled = (layouts: LayoutList, name: string): NamedLayout | undefined =>
  layouts.find((layout) => folded(layout.name) === folded(name));
const allDifferent = (names: string[]): boolean => new Set(names).size === names.length;

// The layouts are needed for the first paint, which has no room for a schema library. These throw on anything else.
function check(holds: boolean): asserts holds {
  if (!holds) throw new TypeError("Not a layout");
}

function readNode(node: LayoutNode): LayoutNode {
  if (typeof node === "string") return node;
  const { direction, children } = node;
  check(["horizontal", "vertical"].includes(direction) && children.length > 0);
  check(children.every(({ size }) => Number.isFinite(size) && size > 0 && size <= 100));
  return { direction, children: children.map(({ node: child, size }) => ({ node: readNode(child), size })) };
}

function readRoot(stored: LayoutNode, paneIds: readonly PaneId[]): LayoutNode {
  const root = readNode(stored);
  check(allDifferent(panesIn(root)) && panesIn(root).every((pane) => paneIds.includes(pane)));
  return tidy(root);
}

export const toDocument = (layouts: LayoutList): unknown => ({ version: 1, layouts });

/** Null if the text is damaged, or names a pane that is not among `paneIds`. */
export function readLayouts(text: string, paneIds: readonly PaneId[]): LayoutList | null {
  try {
    const stored = JSON.parse(text.trim()) as { version: unknown; layouts: LayoutList };
    const names = stored.layouts.map(({ name }) => folded(name));
    check(stored.version === 1 && names.length > 0 && names.length <= MOST_LAYOUTS);
    check(allDifferent(names) && !names.includes(""));
    return stored.layouts.map(({ name, saved, draft }) => ({
      name: name.trim(),
      saved: readRoot(saved, paneIds),
      ...(draft !== undefined && { draft: readRoot(draft, paneIds) }),
    }));
  } catch {
    return null;
  }
}

/** Why the layout `current` cannot be saved under this name, or renamed to it. */
export function nameFault(
  layouts: LayoutList,
  current: string,
  typed: string,
  use: "save" | "rename",
): string | undefined {
  const name = cleanName(typed);
  if (name === "") return "Enter a name.";
  if (Array.from(name).length > LONGEST_NAME) return `A name can have at most ${LONGEST_NAME} characters.`;
  const taken = layoutCalled(layouts, name);
  if (taken && taken.name !== current) return `You already have a layout called ${taken.name}.`;
  if (!taken && use === "save" && layouts.length >= MOST_LAYOUTS)
    return `You can keep ${MOST_LAYOUTS} layouts. Delete one first.`;
  return undefined;
}

export function changed(layouts: LayoutList, name: string, change: (layout: NamedLayout) => NamedLayout): LayoutList {
  return layouts.map((layout) => (layout.name === name ? change(layout) : layout));
}

export const withoutDraft = ({ name, saved }: NamedLayout): NamedLayout => ({ name, saved });

/** Under a new name, the layout that it was made from goes back to how it was saved. */
export function savedAs(layouts: LayoutList, current: string, name: string, root: LayoutNode): LayoutList {
  if (folded(name) === folded(current)) return changed(layouts, current, () => ({ name, saved: root }));
  return [...changed(layouts, current, withoutDraft), { name, saved: root }];
}

/** The user's own layouts keep their keys. */
export function withPresets(layouts: LayoutList): LayoutList {
  const missing = PRESET_LAYOUTS.filter(({ name }) => !layoutCalled(layouts, name));
  return [...layouts.map((layout) => layoutCalled(PRESET_LAYOUTS, layout.name) ?? layout), ...missing].slice(
    0,
    MOST_LAYOUTS,
  );
}

/** Throws if the result could not be read back. */
export function mergeLayouts(versions: Versions<LayoutList>): LayoutList {
  const layouts = mergeLists(versions, ({ name }) => folded(name));
  if (layouts.length > MOST_LAYOUTS)
    throw new Error(`With those from another browser there are over ${MOST_LAYOUTS}. Delete one.`);
  return layouts.length > 0 ? layouts : versions.mine;
}
