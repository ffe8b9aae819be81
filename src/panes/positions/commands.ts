import type { Position } from "../../../protocol/trading/position";
import { type Command, rowCommands } from "../../commands/command";
import { smallScreen$ } from "../../state/screen";
import { type Sort, SORTS } from "../../state/trading/position-figures";
import {
  changePositionView,
  foldedCount$,
  foldedOpen$,
  positionCount,
  positionList,
  positionView$,
  toggleFolded,
} from "../../state/trading/positions";
import { plain } from "../../ui/display/format";
import { explorerPage } from "../../services/token-page";
import { copyAddress } from "../../ui/controls/use-copy";
import { showDetails } from "../tokens/details/show-details";
import { rowStyle, SEARCH_ID, toggleDetails } from "./details";
import { showPost } from "./show-post";

const shared = { group: "Positions", pane: "positions" };
const onList = {
  ...shared,
  when: () => Boolean(positionCount()) || (foldedOpen$.get() && foldedCount$.get() > 0),
};
const onCard = rowCommands<Position>({
  ...shared,
  current: () => positionList.current(),
  nameOf: ({ symbol }) => plain(symbol),
});

function nextSort(): Sort {
  const sorts = Object.keys(SORTS) as Sort[];
  return sorts[sorts.indexOf(positionView$.get().sort) + 1] ?? "number";
}

export const positionCommands: Command[] = [
  {
    ...onList,
    id: "positions.search",
    title: "Search positions",
    keys: ["f"],
    hint: "search",
    leadsTo: () => document.getElementById(SEARCH_ID),
  },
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
    when: () => onList.when() && rowStyle.showsCards(),
    unavailable: () => (onList.when() ? "Switch Positions to cards first." : "You have no open positions."),
    run: toggleDetails,
  },
  {
    ...shared,
    id: "positions.rowStyle",
    title: "Switch positions between a table and cards",
    keys: ["c"],
    get hint() {
      return rowStyle.showsCards() ? "table" : "cards";
    },
    when: () => !smallScreen$.get(),
    run: () => rowStyle.toggle(),
  },
  {
    ...shared,
    id: "positions.folded",
    title: "Show or fold the received tokens",
    keys: ["u"],
    when: () => foldedCount$.get() > 0,
    run: toggleFolded,
  },
  onCard({
    id: "positions.coinDetails",
    title: "Show the held coin's warnings, figures and wallets",
    keys: ["i"],
    run: showDetails,
  }),
  onCard({
    id: "positions.post",
    title: "Show the post that the position was bought on",
    keys: ["p"],
    hint: "post",
    fits: ({ postId }) => postId !== null,
    run: showPost,
  }),
  onCard({
    id: "positions.copy",
    title: "Copy the position's token address",
    keys: ["y"],
    run: ({ mint }) => copyAddress(mint),
  }),
  onCard({
    id: "positions.explorer",
    title: "Open the position's token on Solscan",
    keys: ["x"],
    run: ({ mint }) => open(explorerPage(mint), "_blank", "noopener,noreferrer"),
  }),
];
