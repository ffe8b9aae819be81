import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import type { Wallet } from "../../../../protocol/wallets/wallet";
import { countRules, isOpenRule } from "../../../state/trading/rules";

/** For a wallet that is about to be deleted or reset. */
export function RulesEnd({ wallet }: { wallet: Wallet }): ReactNode {
  const count = useValue(() => countRules((rule) => rule.walletId === wallet.id && isOpenRule(rule)));
  if (count === undefined) return <p>Any rule that buys from it ends.</p>;
  return count > 0 && <p>{count === 1 ? "Its rule ends." : `Its ${count} rules end.`}</p>;
}
