import { createElement } from "react";
import { focusedPane$, type PaneId } from "../../ui/focus";
import { paneById, panes } from "..";
import { runCommand } from "../../commands/registry";
import { brieflyArmed } from "../feed/armed-posts";
import { focusPane, neighbourOf } from "../../state/layout/focus";
import {
  activeRoot,
  arrange,
  canArrange,
  canClose,
  closePane,
  HOME_PANE,
  isVisitor,
  maximised$,
  visitors$,
} from "../../state/layout/layout";
import {
  type Axis,
  dockPane,
  type LayoutNode,
  movePane,
  panesIn,
  resizePane,
  type Side,
  swapPanes,
} from "../../state/layout/tree";
import { isResearching } from "../../state/research";
import type { Command } from "../../commands/command";
import { dialogs } from "./layout-commands";

const RESIZE_STEP = 4;
const SIDES: [Side, key: string][] = [
  ["left", "h"],
  ["down", "j"],
  ["up", "k"],
  ["right", "l"],
];
const RESIZES: [word: string, key: string, Axis, sign: number][] = [
  ["wider", "arrowright", "horizontal", 1],
  ["narrower", "arrowleft", "horizontal", -1],
  ["taller", "arrowdown", "vertical", 1],
  ["shorter", "arrowup", "vertical", -1],
];

const onFocusedPane = { group: "Layouts", detail: () => paneById(focusedPane$.get()).title, when: canArrange } as const;
const allInSight = (): boolean => canArrange() && !maximised$.get();
const isPostArmed = (): boolean => brieflyArmed().length > 0;
const isWaitingForReplay = (): boolean => focusedPane$.get() === "research" && isResearching();
const firstPane = (): PaneId =>
  panesIn(activeRoot()).includes(HOME_PANE) ? HOME_PANE : (panesIn(activeRoot())[0] ?? HOME_PANE);

function towards(side: Side, edit: (root: LayoutNode, pane: PaneId, neighbour?: PaneId) => LayoutNode): () => void {
  return () => {
    const pane = focusedPane$.peek();
    const neighbour = neighbourOf(pane, side);
    arrange([pane, neighbour], (root) => edit(root, pane, neighbour));
  };
}

const arrangeCommands: Command[] = [
  ...(["right", "down"] as const).map((side): Command => ({
    ...onFocusedPane,
    id: `pane.split.${side}`,
    title: `Split the pane ${side}…`,
    keys: [side === "right" ? "v r" : "v d"],
    hint: `split ${side}`,
    run: () => dialogs.open(({ SplitDialog }) => createElement(SplitDialog, { anchor: focusedPane$.peek(), side })),
  })),
  {
    ...onFocusedPane,
    id: "pane.close",
    title: "Close the pane",
    keys: ["v x"],
    hint: "close",
    when: () => canClose(focusedPane$.get()),
    unavailable: () => "The last pane stays open.",
    run: () => closePane(focusedPane$.peek()),
  },
  {
    ...onFocusedPane,
    id: "pane.keep",
    title: "Keep the pane in this layout",
    keys: ["v a"],
    hint: "keep",
    when: () => canArrange() && isVisitor(focusedPane$.get()),
    run: () => arrange([], (root) => dockPane(root, focusedPane$.peek(), "right")),
  },
  ...SIDES.map(([side, key]): Command => ({
    ...onFocusedPane,
    id: `pane.move.${side}`,
    title: `Move the pane ${side}`,
    keys: [`v ${key}`],
    hint: `move ${side}`,
    when: allInSight,
    run: towards(side, (root, pane, neighbour) => movePane(root, pane, side, neighbour)),
  })),
  ...SIDES.map(([side, key]): Command => ({
    ...onFocusedPane,
    id: `pane.swap.${side}`,
    title: `Swap the pane ${side}`,
    keys: [`v shift+${key}`],
    hint: `swap ${side}`,
    when: allInSight,
    run: towards(side, (root, pane, neighbour) => swapPanes(root, pane, neighbour ?? pane)),
  })),
  ...RESIZES.map(([word, key, axis, sign]): Command => ({
    ...onFocusedPane,
    id: `pane.${word}`,
    title: `Make the pane ${word}`,
    keys: [`shift+${key}`],
    repeats: true,
    when: allInSight,
    run: () =>
      arrange([focusedPane$.peek()], (root) => resizePane(root, focusedPane$.peek(), axis, sign * RESIZE_STEP)),
  })),
];

export const paneCommands: Command[] = [
  ...panes.map(({ id, title, key }): Command => ({
    id: `go.${id}`,
    title: `Go to ${title}`,
    group: "Panes",
    keys: [`g ${key}`],
    hint: title,
    run: () => focusPane(id),
  })),
  {
    id: "pane.maximise",
    title: "Maximise or restore the pane",
    group: "Panes",
    keys: ["z"],
    when: canArrange,
    run: () => maximised$.set(!maximised$.peek()),
  },
  {
    id: "pane.back",
    title: "Back",
    group: "Panes",
    keys: ["escape"],
    keysOnly: true,
    when: () =>
      isPostArmed() ||
      isWaitingForReplay() ||
      maximised$.get() ||
      visitors$.get().length > 0 ||
      focusedPane$.get() !== firstPane(),
    run() {
      if (isPostArmed()) return runCommand("feed.disarm");
      if (isWaitingForReplay()) return runCommand("research.cancel");
      if (maximised$.peek()) return maximised$.set(false);
      const pane = focusedPane$.peek();
      if (isVisitor(pane)) closePane(pane);
      else if (pane === firstPane()) visitors$.peek().forEach(closePane);
      focusPane(firstPane());
    },
  },
  ...arrangeCommands,
];
