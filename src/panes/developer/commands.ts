import { shortAddress } from "../../../protocol/solana/address";
import { type Command, rowCommands } from "../../commands/command";
import { writeRule } from "../../commands/rule-line/write-rule";
import { showCoin } from "../../state/coins";
import {
  closeWallet,
  followedCoin$,
  holderList,
  launchList,
  openedWallet$,
  showDeveloper,
  shownDeveloper$,
} from "../../state/developer";
import { showBeside } from "../../state/layout/focus";
import { closePane, isVisitor, maximised$ } from "../../state/layout/layout";
import { smallScreen$ } from "../../state/screen";
import { copyAddress } from "../../ui/controls/use-copy";
import { lazyDialogs } from "../../ui/dialogs/lazy-dialogs";
import { plain } from "../../ui/display/format";
import { focusedPane$, restoreFocus } from "../../ui/focus";
import { switchTable } from "./cursor";

const shared = { group: "Developer", pane: "developer" };
const onRow = rowCommands({
  ...shared,
  current: () => launchList.current() ?? holderList.current(),
  nameOf: (row) => ("mint" in row ? plain(row.symbol) : shortAddress(row.address)),
});
const onWallet = rowCommands({
  ...shared,
  current: () => holderList.current()?.address ?? shownDeveloper$.get() ?? undefined,
  nameOf: shortAddress,
});

const dialogs = lazyDialogs(() => import("../followed/dialogs"));

let lastVetted: string | undefined;

/** On the same coin again, it closes the pane that it opened. */
function vet(): void {
  const mint = followedCoin$.peek()?.mint;
  const again = mint === lastVetted && focusedPane$.peek() !== "developer";
  lastVetted = mint;
  if (again && isVisitor("developer") && !maximised$.peek() && !smallScreen$.peek()) closePane("developer");
  else showBeside("developer");
}

export const developerCommands: Command[] = [
  {
    id: "developer.vet",
    title: "Vet the coin's developer",
    aliases: ["creator", "launches", "holders"],
    group: "Developer",
    keys: ["shift+v"],
    detail: () => plain(followedCoin$.get()?.symbol ?? ""),
    run: vet,
  },
  onRow({
    id: "developer.open",
    title: "Go to the launch, or open the holder's wallet",
    keys: ["enter"],
    hint: "open",
    run: (row) => ("mint" in row ? showCoin(row.mint) : showDeveloper(row.address)),
  }),
  {
    ...shared,
    id: "developer.switchTable",
    title: "Move between the launches and the holders",
    keys: ["t"],
    keysOnly: true,
    run() {
      switchTable();
      restoreFocus();
    },
  },
  {
    ...shared,
    id: "developer.closeWallet",
    title: "Close the wallet, and show the coin's developer again",
    keys: ["x"],
    hint: "back",
    when: () => openedWallet$.get() !== null,
    run: closeWallet,
  },
  onWallet({
    id: "developer.writeRule",
    title: "Write a rule for the developer's next launch, or the holder's buys",
    keys: ["a"],
    hint: "rule",
    run: (address) => writeRule(`${holderList.current() ? "wallet" : "dev"} ${address}`),
  }),
  onWallet({ id: "developer.copy", title: "Copy the developer's or holder's address", keys: ["y"], run: copyAddress }),
  onWallet({
    id: "developer.follow",
    title: "Follow the developer's or holder's wallet, or rename it",
    keys: ["f"],
    hint: "follow",
    run: (address) => dialogs.open(({ followDialog }) => followDialog(address)),
  }),
  {
    id: "followed.review",
    title: "Review followed wallets",
    aliases: ["tracked wallets", "unfollow"],
    group: "Developer",
    run: () => dialogs.open(({ listDialog }) => listDialog()),
  },
  {
    id: "followed.import",
    title: "Follow wallets from a pasted list or a file",
    aliases: ["import wallets to track", "copy trading"],
    group: "Developer",
    run: () => dialogs.open(({ importDialog }) => importDialog()),
  },
];
