import type { ReactNode } from "react";
import type { Strategy, StrategyInput } from "../../../../protocol/trading/strategy";
import { fetchAgain } from "../../../services/queries";
import { strategiesQuery } from "../../../services/trading/strategies";
import { activeWallet } from "../../../state/account";
import { openOverlay, overlay$ } from "../../../ui/dialogs/overlay";
import { AssignDialog } from "./AssignDialog";
import { StrategyDialog } from "./StrategyDialogs";

/** The time limit ends a trade within its recording's hour, so that a score rests on sales. */
const EXAMPLE: StrategyInput = {
  name: "Example",
  sl_trigger_percentage: -30,
  sl_sell_percentage: 100,
  tp1_trigger_percentage: 100,
  tp1_sell_percentage: 50,
  post_deleted_sell_percentage: 100,
  time_trigger_seconds: 30 * 60,
  time_sell_percentage: 100,
};

async function offerToAssign({ id }: Strategy): Promise<void> {
  const form = overlay$.peek();
  await fetchAgain(strategiesQuery.queryKey);
  const wallet = activeWallet();
  if (wallet && form && overlay$.peek() === form) openOverlay(<AssignDialog proposed={{ [wallet.id]: id }} />);
}

/** A first strategy in two steps: its form, filled in, and then the wallet that it is to guard. */
export function ExampleExitsDialog(): ReactNode {
  return (
    <StrategyDialog
      draft={EXAMPLE}
      description="These levels are an example, not advice. Change what you like; you choose the wallet next."
      onCreated={offerToAssign}
    />
  );
}
