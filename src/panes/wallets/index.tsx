import { useValue } from "@legendapp/state/react";
import { lazy, type ReactNode } from "react";
import { sum } from "../../../protocol/money";
import { balanceOf, wallets$ } from "../../state/account";
import { counted, sol } from "../../ui/format";
import type { Pane } from "../pane";
import { walletPaneCommands } from "./commands";
import { walletList } from "./list";

/** The total is unknown for as long as any one balance is. */
function Summary(): ReactNode {
  return useValue(() => {
    const balances = wallets$.get()?.map(balanceOf) ?? [];
    const known = balances.filter((balance) => balance !== null).map(BigInt);
    const total = known.length === balances.length ? sum(known) : null;
    return balances.length > 0 && `${counted(balances.length, "wallet")} · ${sol(total)} SOL`;
  });
}

export const walletsPane: Pane = {
  id: "wallets",
  title: "Wallets",
  key: "w",
  path: "wallets",
  Body: lazy(async () => ({ default: (await import("./Wallets")).Wallets })),
  Summary,
  list: walletList,
  commands: walletPaneCommands,
  start() {
    walletList.replace(wallets$.peek() ?? []);
    return wallets$.onChange((wallets) => walletList.replace(wallets ?? []));
  },
};
