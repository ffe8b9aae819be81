import { focusedPane$, restoreFocus } from "../../ui/focus";
import { paneById } from "..";
import { focusPane, neighbourOf } from "../../state/layout/focus";
import { maximised$ } from "../../state/layout/layout";
import type { Side } from "../../state/layout/tree";
import type { Command } from "../../commands/command";

const focusedList = (): ReturnType<typeof paneById>["list"] => paneById(focusedPane$.get()).list;

function cursorCommand(id: string, title: string, keys: string[], rows: number, hint?: string): Command {
  return {
    id: `cursor.${id}`,
    title,
    group: "Move",
    keys,
    hint,
    repeats: true,
    keysOnly: true,
    when: () => focusedList() !== undefined,
    run() {
      focusedList()?.move(rows);
      restoreFocus();
    },
  };
}

function paneCommand(direction: Side, where: string, keys: string[]): Command {
  const stepWithin = (): (() => void) | undefined => paneById(focusedPane$.get()).stepWithin?.(direction);
  return {
    id: `pane.${direction}`,
    title: `Focus the pane ${where}`,
    group: "Move",
    keys,
    keysOnly: true,
    when: () => !maximised$.get() || stepWithin() !== undefined,
    run() {
      const step = stepWithin();
      if (step) return step();
      const neighbour = neighbourOf(focusedPane$.peek(), direction);
      if (neighbour) focusPane(neighbour);
    },
  };
}

export const moveCommands: Command[] = [
  cursorCommand("down", "Next row", ["j", "arrowdown"], 1, "down"),
  cursorCommand("up", "Previous row", ["k", "arrowup"], -1, "up"),
  cursorCommand("first", "First row", ["home"], -Infinity),
  cursorCommand("last", "Last row", ["end"], Infinity),
  paneCommand("left", "on the left", ["h", "arrowleft"]),
  paneCommand("right", "on the right", ["l", "arrowright"]),
  paneCommand("up", "above", ["shift+k"]),
  paneCommand("down", "below", ["shift+j"]),
];
