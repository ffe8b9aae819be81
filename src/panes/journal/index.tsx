import { useValue } from "@legendapp/state/react";
import { NotebookPen } from "lucide-react";
import type { ReactNode } from "react";
import { together } from "../../../protocol/base/clock";
import { fetchAgain } from "../../services/queries";
import { funds$, onPaper } from "../../state/account";
import { observe } from "@legendapp/state";
import { chainWalletName } from "../../services/queries";
import { positionCount } from "../../state/trading/positions";
import type { Pane } from "../pane";
import { lazyBody } from "../shared/lazy-body";
import { journalCommands, viewCommands } from "./commands";
import { flipped$, groupList, scope$, showsGroups, showsPaper, tripList } from "./view";

function Summary(): ReactNode {
  return useValue(() => `${showsPaper() ? "Paper" : chainWalletName()} wallets`);
}

/** Calls back only when the selected value is another than before. */
function whenChanged(select: () => unknown, react: () => void): () => void {
  return observe(select, ({ value, previous }) => value !== previous && react());
}

export const journalPane: Pane = {
  id: "journal",
  title: "Journal",
  key: "j",
  path: "journal",
  Icon: NotebookPen,
  navigationOrder: 5.5,
  Body: lazyBody("journal", async () => (await import("./Journal")).Journal),
  Summary,
  commands: [...Object.values(journalCommands), ...viewCommands],
  get list() {
    return showsGroups() ? groupList : tripList;
  },
  start: () =>
    together(
      // A trip can also end with no order, when its tokens are moved out of the wallet.
      whenChanged(
        () => `${positionCount()} ${funds$.pick((funds) => funds.map((one) => one.realisedLamports).join())}`,
        () => void fetchAgain(["journal"]),
      ),
      whenChanged(onPaper, () => flipped$.set(false)),
      () => scope$.set({}),
    ),
};
