import type { Position } from "../../../protocol/trading/position";
import type { Command } from "../../commands/command";
import { type Sort, SORTS } from "../../state/trading/position-figures";
import {
  changePositionView,
  foldedCount$,
  foldedOpen$,
  positionList,
  positions$,
  positionView$,
  toggleFolded,
} from "../../state/trading/positions";
import { plain } from "../../ui/display/format";
import { focusedPane$ } from "../../ui/focus";
import { toast } from "../../ui/toasts/toast";
import { explorerPage } from "../../services/token-page";
import { copyText } from "../../ui/controls/use-copy";
import { toggleDetails } from "./details";
import { SEARCH_ID } from "./Toolbar";

const inPane = (): boolean =>
  focusedPane$.get() === "positions" &&
  (Boolean(positions$.get()?.length) || (foldedOpen$.get() && foldedCount$.get() > 0));
const onList = { group: "Positions", when: inPane } as const;

function nextSort(): Sort {
  const sorts = Object.keys(SORTS) as Sort[];
  return sorts[sorts.indexOf(positionView$.get().sort) + 1] ?? "value";
}

function onCard(act: (position: Position) => void): Pick<Command, "group" | "when" | "detail" | "run"> {
  return {
    group: "Positions",
    when: () => inPane() && positionList.cursor$.get() !== null,
    detail: () => plain(positionList.current()?.symbol ?? ""),
    run() {
      const position = positionList.current();
      if (position) act(position);
    },
  };
}

function focusSearch(): void {
  // Put off while the palette is closing, since a dialog keeps the focus to itself.
  if (document.querySelector('[role="dialog"]'))
    requestAnimationFrame(() => document.getElementById(SEARCH_ID)?.focus());
  else document.getElementById(SEARCH_ID)?.focus();
}

async function copyMint({ mint }: Position): Promise<void> {
  if (await copyText(mint)) toast.success("Address copied", { id: "copied", description: mint, duration: 1_500 });
}

export const positionCommands: Command[] = [
  { ...onList, id: "positions.search", title: "Search positions", keys: ["f"], hint: "search", run: focusSearch },
  {
    ...onList,
    id: "positions.sort",
    title: "Change how positions are sorted",
    keys: ["o"],
    hint: "sort",
    detail: () => SORTS[nextSort()],
    run: () => changePositionView({ sort: nextSort(), reversed: false }),
  },
  {
    ...onList,
    id: "positions.reverse",
    title: "Reverse the order of positions",
    keys: ["r"],
    run: () => changePositionView({ reversed: !positionView$.peek().reversed }),
  },
  {
    ...onList,
    id: "positions.details",
    title: "Open or close every position's card",
    keys: ["d"],
    hint: "details",
    run: toggleDetails,
  },
  {
    id: "positions.folded",
    title: "Show or fold the received tokens",
    group: "Positions",
    keys: ["u"],
    when: () => focusedPane$.get() === "positions" && foldedCount$.get() > 0,
    run: toggleFolded,
  },
  {
    id: "positions.copy",
    title: "Copy the position's token address",
    keys: ["y"],
    ...onCard((position) => void copyMint(position)),
  },
  {
    id: "positions.explorer",
    title: "Open the position's token on Solscan",
    keys: ["x"],
    ...onCard(({ mint }) => open(explorerPage(mint), "_blank", "noopener,noreferrer")),
  },
];
