import { panes } from "../../panes";
import { goToPane } from "../../panes/navigation";
import { focusPane } from "../../state/focus";
import { closeVisitingPane, focusedPane$, maximised$ } from "../../state/layout";
import type { Command } from "../command";

export const paneCommands: Command[] = [
  ...panes.map(({ id, title, key }): Command => ({
    id: `go.${id}`,
    title: `Go to ${title}`,
    group: "Panes",
    keys: [`g ${key}`],
    hint: title,
    run: () => goToPane(id),
  })),
  {
    id: "pane.maximise",
    title: "Maximise or restore the pane",
    group: "Panes",
    keys: ["z"],
    run: () => maximised$.set(!maximised$.peek()),
  },
  {
    id: "pane.back",
    title: "Back",
    group: "Panes",
    keys: ["escape"],
    keysOnly: true,
    when: () => maximised$.get() || focusedPane$.get() !== "feed",
    run() {
      if (maximised$.peek()) return maximised$.set(false);
      if (closeVisitingPane()) goToPane("feed");
      else focusPane("feed");
    },
  },
];
