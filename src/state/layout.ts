import { value } from "./value";

export type PaneId =
  "feed" | "tokens" | "chart" | "positions" | "orders" | "automations" | "wallets" | "settings" | "messages";

export type LayoutNode = PaneId | Split;
export interface Split {
  direction: "horizontal" | "vertical";
  /** Each with its share of the split, in percent. */
  children: { node: LayoutNode; size: number }[];
}

const column = (top: PaneId, bottom: PaneId, topSize: number): Split => ({
  direction: "vertical",
  children: [
    { node: top, size: topSize },
    { node: bottom, size: 100 - topSize },
  ],
});

const DEFAULT_LAYOUT: Split = {
  direction: "horizontal",
  children: [
    { node: "feed", size: 30 },
    { node: column("tokens", "automations", 72), size: 35 },
    { node: column("positions", "orders", 58), size: 35 },
  ],
};

export const layout$ = value<Split>(DEFAULT_LAYOUT);
export const focusedPane$ = value<PaneId>("feed");
export const maximised$ = value(false);

export function panesIn(node: LayoutNode): PaneId[] {
  return typeof node === "string" ? [node] : node.children.flatMap((child) => panesIn(child.node));
}

/** A pane that the layout lacks opens as a column on the right, in place of the last such visitor. */
export function openPane(pane: PaneId): void {
  if (panesIn(layout$.peek()).includes(pane)) return;
  const others = DEFAULT_LAYOUT.children.map(({ node, size }) => ({ node, size: size * 0.7 }));
  layout$.set({ ...DEFAULT_LAYOUT, children: [...others, { node: pane, size: 30 }] });
}

/** Returns false if there was no visiting pane to close. */
export function closeVisitingPane(): boolean {
  if (panesIn(DEFAULT_LAYOUT).includes(focusedPane$.peek())) return false;
  layout$.set(DEFAULT_LAYOUT);
  return true;
}
