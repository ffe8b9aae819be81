import type { Wallet } from "../../../protocol/wallets/wallet";
import { type Command, rowCommands } from "../../commands/command";
import { switchWallet } from "../../services/trading/switch-wallet";
import { activeWallet, nameOf } from "../../state/account";
import { focusedPane$ } from "../../ui/focus";
import { openArchive, openCreate, openImport, openPaper, suits, walletActions } from "./actions";
import { walletList } from "./list";

const underCursor = (): Wallet | undefined => (focusedPane$.get() === "wallets" ? walletList.current() : undefined);
/** From any other pane, a command means the primary wallet. Its dialog always names the wallet. */
const meant = (): Wallet | undefined => underCursor() ?? activeWallet();
const onWallet = rowCommands({ group: "Wallets", pane: "wallets", current: () => walletList.current(), nameOf });

export const walletPaneCommands: Command[] = [
  onWallet({
    id: "wallet.setPrimary",
    title: "Set as Primary",
    keys: ["enter"],
    hint: "set as primary",
    fits: ({ isActive }) => !isActive,
    run: switchWallet,
  }),
  { id: "wallet.create", title: "Create Wallet", group: "Wallets", keys: ["w n"], hint: "new", run: openCreate },
  {
    id: "wallet.paper",
    title: "Create a paper wallet",
    group: "Wallets",
    keys: ["w p"],
    hint: "paper",
    run: openPaper,
  },
  { id: "wallet.import", title: "Import Wallet", group: "Wallets", keys: ["w i"], hint: "import", run: openImport },
  ...walletActions.map(({ id, label, title, key, exists, onlyFor, run }): Command => ({
    id,
    title,
    group: "Wallets",
    keys: [`w ${key}`],
    hint: label.toLowerCase(),
    exists,
    detail: () => nameOf(meant()),
    when() {
      const wallet = meant();
      return wallet !== undefined && suits({ onlyFor }, wallet);
    },
    unavailable: () => (meant() ? `That is only for a ${onlyFor} wallet.` : "Create or import a wallet first."),
    run() {
      const wallet = meant();
      if (wallet) run(wallet);
    },
  })),
  {
    id: "wallet.restore",
    title: "Restore a deleted wallet",
    group: "Wallets",
    keys: ["w u"],
    hint: "restore",
    run: openArchive,
  },
];
