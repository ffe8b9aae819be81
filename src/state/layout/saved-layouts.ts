import { z } from "zod";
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

const nodeSchema: z.ZodType<LayoutNode> = z.lazy(() =>
  z.union([
    z.string(),
    z.object({
      direction: z.enum(["horizontal", "vertical"]),
      children: z.array(z.object({ node: nodeSchema, size: z.number().positive().max(100) })).min(1),
    }),
  ]),
);
const rootSchema = nodeSchema.refine((root) => allDifferent(panesIn(root))).transform(tidy);
const documentSchema = z.object({
  version: z.literal(1),
  layouts: z
    .array(z.object({ name: z.string().trim().min(1), saved: rootSchema, draft: rootSchema.optional() }))
    .min(1)
    .max(MOST_LAYOUTS)
    .refine((layouts) => allDifferent(layouts.map(({ name }) => folded(name)))),
});

export const toDocument = (layouts: LayoutList): unknown => ({ version: 1, layouts });

/** Null if the text is damaged, or names a pane that is not among `paneIds`. */
export function readLayouts(text: string, paneIds: readonly PaneId[]): LayoutList | null {
  try {
    const { layouts } = documentSchema.parse(JSON.parse(text.trim()));
    const panes = layouts.flatMap(({ saved, draft = saved }) => [...panesIn(saved), ...panesIn(draft)]);
    return panes.every((pane) => paneIds.includes(pane)) ? layouts : null;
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
