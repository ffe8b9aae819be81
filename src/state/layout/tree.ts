import type { PaneId } from "../../ui/focus";

export type Side = "left" | "right" | "up" | "down";
export type Axis = "horizontal" | "vertical";

export type LayoutNode = PaneId | Split;
export interface Split {
  direction: Axis;
  children: Share[];
}
export interface Share {
  node: LayoutNode;
  /** In percent of the split. */
  size: number;
}

const SMALLEST_SHARE = 10;
const DOCKED_SHARE = 25;

const axisOf = (side: Side): Axis => (side === "left" || side === "right" ? "horizontal" : "vertical");
const totalOf = (shares: Share[]): number => shares.reduce((total, { size }) => total + size, 0);

export function panesIn(node: LayoutNode): PaneId[] {
  return typeof node === "string" ? [node] : node.children.flatMap((child) => panesIn(child.node));
}

/** How many panes stand side by side where the layout has most. */
export function columnsIn(node: LayoutNode): number {
  if (typeof node === "string") return 1;
  const counts = node.children.map((child) => columnsIn(child.node));
  return node.direction === "vertical" ? Math.max(...counts) : counts.reduce((total, count) => total + count);
}

/** Names a node within its layout, where no pane appears twice. */
export const nameOfNode = (node: LayoutNode): string => panesIn(node).join("-");

/** Makes a tidy split: shares add up to 100, and no split has one child or sits in a split of its own direction. */
export function splitOf(direction: Axis, shares: Share[]): LayoutNode {
  const flat = shares.flatMap(({ node, size }) =>
    typeof node !== "string" && node.direction === direction
      ? node.children.map((child) => ({ node: child.node, size: (child.size * size) / 100 }))
      : { node, size },
  );
  if (flat.length === 1 && flat[0]) return flat[0].node;
  const total = totalOf(flat);
  if (Math.abs(total - 100) < 1e-6) return { direction, children: flat };
  return { direction, children: flat.map(({ node, size }) => ({ node, size: (size * 100) / total })) };
}

/** Rebuilds the tree from its panes up. */
function rebuild(node: LayoutNode, change: (node: LayoutNode) => LayoutNode): LayoutNode {
  if (typeof node === "string") return change(node);
  const children = node.children.map((child) => ({ ...child, node: rebuild(child.node, change) }));
  return change(splitOf(node.direction, children));
}

export const tidy = (root: LayoutNode): LayoutNode => rebuild(root, (node) => node);

function beside(anchor: LayoutNode, pane: PaneId, side: Side, size: number): LayoutNode {
  const shares = [
    { node: anchor, size: 100 - size },
    { node: pane, size },
  ];
  return splitOf(axisOf(side), side === "left" || side === "up" ? shares.reverse() : shares);
}

/** The last pane stays. */
export function removePane(root: LayoutNode, pane: PaneId): LayoutNode {
  return rebuild(root, (node) =>
    typeof node === "string"
      ? node
      : splitOf(
          node.direction,
          node.children.filter((child) => child.node !== pane),
        ),
  );
}

/** Gives the pane half of the anchor's room, taking it from wherever else it was. */
export function placePane(root: LayoutNode, pane: PaneId, anchor: PaneId, side: Side): LayoutNode {
  if (pane === anchor || !panesIn(root).includes(anchor)) return root;
  return rebuild(removePane(root, pane), (node) => (node === anchor ? beside(anchor, pane, side, 50) : node));
}

/** Puts the pane along a whole edge of the layout. */
export function dockPane(root: LayoutNode, pane: PaneId, side: Side): LayoutNode {
  return root === pane ? root : beside(removePane(root, pane), pane, side, DOCKED_SHARE);
}

/** If only one of the two is in the layout, the other replaces it. */
export function swapPanes(root: LayoutNode, a: PaneId, b: PaneId): LayoutNode {
  return rebuild(root, (node) => (node === a ? b : node === b ? a : node));
}

function splitsAround(node: LayoutNode, pane: PaneId): Split[] {
  if (typeof node === "string" || !panesIn(node).includes(pane)) return [];
  return [...node.children.flatMap((child) => splitsAround(child.node, pane)), node];
}

/** One step: past a neighbour in the same split, into the stack of any other, or with none, out to the edge. */
export function movePane(root: LayoutNode, pane: PaneId, side: Side, neighbour: PaneId | undefined): LayoutNode {
  if (!neighbour) return dockPane(root, pane, side);
  if (splitsAround(root, pane)[0]?.children.some(({ node }) => node === neighbour))
    return swapPanes(root, pane, neighbour);
  return placePane(root, pane, neighbour, axisOf(side) === "horizontal" ? "down" : "right");
}

export function setShares(root: LayoutNode, split: Split, sizeOf: (share: Share) => number): LayoutNode {
  return rebuild(root, (node) =>
    typeof node !== "string" && nameOfNode(node) === nameOfNode(split)
      ? splitOf(
          node.direction,
          node.children.map((child) => ({ ...child, size: sizeOf(child) })),
        )
      : node,
  );
}

/** Changes the pane's share of the nearest split along that axis. The others give or take in proportion. */
export function resizePane(root: LayoutNode, pane: PaneId, axis: Axis, percent: number): LayoutNode {
  const split = splitsAround(root, pane).find(({ direction }) => direction === axis);
  const own = split?.children.find(({ node }) => panesIn(node).includes(pane));
  if (!split || !own) return root;
  const rest = 100 - own.size;
  const smallestOther = Math.min(...split.children.filter((child) => child !== own).map(({ size }) => size));
  const mostGained = Math.max(0, rest * (1 - SMALLEST_SHARE / smallestOther));
  const change = Math.min(mostGained, Math.max(percent, Math.min(0, SMALLEST_SHARE - own.size)));
  return setShares(root, split, ({ node, size }) =>
    panesIn(node).includes(pane) ? size + change : (size * (rest - change)) / rest,
  );
}
