import type { Wallet } from "../../../protocol/wallets/wallet";
import { inPractice } from "../../services/queries";
import { openWhenLoaded } from "../../ui/dialogs/lazy-dialogs";
import { addPlayMoney } from "./requests";

export const openCreate = (): void =>
  openWhenLoaded(import("./dialogs/CreateDialog").then(({ CreateDialog }) => <CreateDialog />));
export const openPaper = (): void =>
  openWhenLoaded(import("./dialogs/PaperDialog").then(({ PaperDialog }) => <PaperDialog />));
export const openImport = (): void =>
  openWhenLoaded(import("./dialogs/ImportDialog").then(({ ImportDialog }) => <ImportDialog />));
export const openArchive = (): void =>
  openWhenLoaded(import("./dialogs/ArchiveDialog").then(({ ArchiveDialog }) => <ArchiveDialog />));

export interface WalletAction {
  id: string;
  /** On the wallet's card. */
  label: string;
  /** In the palette. */
  title: string;
  /** The action's key, after "w". */
  key: string;
  exists?: () => boolean;
  /** Left out, it suits both kinds of wallet. */
  onlyFor?: "real" | "paper";
  run: (wallet: Wallet) => void;
}

export const suits = ({ onlyFor }: Pick<WalletAction, "onlyFor">, { paper }: Wallet): boolean =>
  onlyFor !== (paper ? "real" : "paper");

/** What can be done to one wallet. Its card's buttons and the commands both come from here. */
export const walletActions: WalletAction[] = [
  {
    id: "wallet.deposit",
    label: "Deposit",
    title: "Deposit: show the address and QR code",
    key: "d",
    onlyFor: "real",
    run: (wallet) =>
      openWhenLoaded(import("./dialogs/DepositDialog").then(({ DepositDialog }) => <DepositDialog wallet={wallet} />)),
  },
  {
    id: "wallet.withdraw",
    label: "Withdraw",
    title: "Withdraw SOL",
    key: "o",
    onlyFor: "real",
    run: (wallet) =>
      openWhenLoaded(
        import("./dialogs/WithdrawDialog").then(({ WithdrawDialog }) => <WithdrawDialog wallet={wallet} />),
      ),
  },
  {
    id: "wallet.statement",
    label: "Statement",
    title: "Show the wallet's statement",
    key: "s",
    run: (wallet) =>
      openWhenLoaded(
        import("./statement/StatementDialog").then(({ StatementDialog }) => <StatementDialog wallet={wallet} />),
      ),
  },
  {
    id: "wallet.playMoney",
    label: "Play money",
    title: "Add play money",
    key: "m",
    onlyFor: "real",
    exists: inPractice,
    run: addPlayMoney,
  },
  {
    id: "wallet.reset",
    label: "Reset",
    title: "Reset the paper wallet",
    key: "z",
    onlyFor: "paper",
    run: (wallet) =>
      openWhenLoaded(import("./dialogs/PaperDialog").then(({ ResetDialog }) => <ResetDialog wallet={wallet} />)),
  },
  {
    id: "wallet.rename",
    label: "Rename",
    title: "Rename wallet",
    key: "r",
    run: (wallet) =>
      openWhenLoaded(import("./dialogs/RenameDialog").then(({ RenameDialog }) => <RenameDialog wallet={wallet} />)),
  },
  {
    id: "wallet.export",
    label: "Export key",
    title: "Export private key",
    key: "e",
    onlyFor: "real",
    run: (wallet) =>
      openWhenLoaded(import("./dialogs/ExportDialog").then(({ ExportDialog }) => <ExportDialog wallet={wallet} />)),
  },
  {
    id: "wallet.delete",
    label: "Delete",
    title: "Delete wallet",
    key: "x",
    run: (wallet) =>
      openWhenLoaded(import("./dialogs/DeleteDialog").then(({ DeleteDialog }) => <DeleteDialog wallet={wallet} />)),
  },
];
