import { useValue } from "@legendapp/state/react";
import { type DragEvent, type HTMLAttributes, type ReactNode, useState } from "react";
import { focusPane } from "../../state/layout/focus";
import { arrange } from "../../state/layout/layout";
import { placePane, type Side, swapPanes } from "../../state/layout/tree";
import type { PaneId } from "../../ui/focus";
import { value } from "../../ui/value";
import * as css from "./PaneFrame.css";

type Zone = Side | "swap";

/** How far in from an edge, as a share of the pane, a drop still splits it. */
const EDGE = 0.28;
const dragged$ = value<PaneId | null>(null);

/** Makes an element a handle by which the pane can be dragged onto another. */
export function dragHandleOf(
  pane: PaneId,
): Pick<HTMLAttributes<HTMLElement>, "draggable" | "onDragStart" | "onDragEnd"> {
  return {
    draggable: true,
    onDragStart({ dataTransfer }) {
      dataTransfer.setData("application/x-mintwire-pane", pane);
      dragged$.set(pane);
    },
    onDragEnd: () => dragged$.set(null),
  };
}

function zoneUnder({ currentTarget, clientX, clientY }: DragEvent): Zone {
  const box = currentTarget.getBoundingClientRect();
  const x = (clientX - box.left) / box.width;
  const y = (clientY - box.top) / box.height;
  const distances: [Zone, number][] = [
    ["left", x],
    ["right", 1 - x],
    ["up", y],
    ["down", 1 - y],
    ["swap", EDGE],
  ];
  return distances.reduce((nearest, next) => (next[1] < nearest[1] ? next : nearest))[0];
}

export function PaneDrop({ anchor }: { anchor: PaneId }): ReactNode {
  const pane = useValue(() => dragged$.get());
  const [zone, setZone] = useState<Zone | null>(null);
  if (pane === null || pane === anchor) return null;
  const hover = (event: DragEvent): void => {
    event.preventDefault();
    setZone(zoneUnder(event));
  };
  const drop = (event: DragEvent): void => {
    event.preventDefault();
    const at = zoneUnder(event);
    dragged$.set(null);
    setZone(null);
    arrange([anchor], (root) => (at === "swap" ? swapPanes(root, pane, anchor) : placePane(root, pane, anchor, at)));
    focusPane(pane);
  };
  return (
    <div
      className={css.dropTarget}
      onDragEnter={hover}
      onDragOver={hover}
      onDragLeave={() => setZone(null)}
      onDrop={drop}
    >
      {zone && <div className={css.dropZone[zone]}>{zone === "swap" ? "Swap" : "Move here"}</div>}
    </div>
  );
}
