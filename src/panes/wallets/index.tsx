import { useValue } from "@legendapp/state/react";
import { Wallet } from "lucide-react";
import { type ReactNode } from "react";
import { together } from "../../../protocol/base/clock";
import { sum } from "../../../protocol/solana/money";
import type { Order } from "../../../protocol/trading/order";
import { onMessage } from "../../services/socket-messages";
import { balanceOf, walletById, wallets$ } from "../../state/account";
import { sol } from "../../state/trading/amount-text";
import { day } from "../../ui/display/day";
import { counted } from "../../ui/display/format";
import type { Pane } from "../pane";
import { lazyBody } from "../shared/lazy-body";
import { walletPaneCommands } from "./commands";
import { walletList } from "./list";
import { refreshWallets } from "./requests";

/** Of real wallets. The total is unknown for as long as any one balance is. */
function Summary(): ReactNode {
  return useValue(() => {
    const balances =
      wallets$
        .get()
        ?.filter(({ paper }) => !paper)
        .map(balanceOf) ?? [];
    const known = balances.filter((balance) => balance !== null).map(BigInt);
    const total = known.length === balances.length ? sum(known) : null;
    return balances.length > 0 && `${counted(balances.length, "wallet")} · ${sol(total)} SOL`;
  });
}

/** A card shows the day of last use, so the list is fetched again only for a wallet's first order of the day. */
function noteUse({ walletId, status, createdAt }: Order): void {
  if (walletId === null || status === "refused" || status === "pending") return;
  const shown = walletById(walletId)?.lastUsedAt;
  if (!shown || day(shown) !== day(createdAt)) refreshWallets();
}

export const walletsPane: Pane = {
  id: "wallets",
  title: "Wallets",
  key: "w",
  path: "wallets",
  Icon: Wallet,
  navigationOrder: 7,
  Body: lazyBody("wallets", async () => (await import("./Wallets")).Wallets),
  Summary,
  list: walletList,
  commands: walletPaneCommands,
  start() {
    walletList.replace(wallets$.peek() ?? []);
    return together(
      wallets$.onChange((wallets) => walletList.replace(wallets ?? [])),
      onMessage("order_update", ({ data }) => noteUse(data)),
    );
  },
};
