import { useValue } from "@legendapp/state/react";
import { type ReactNode, useState } from "react";
import { nameOf, notLoaded, wallets$ } from "../../../state/account";
import { strategies$ } from "../../../state/trading/automation";
import { Choice } from "../../../ui/forms/Select";
import { plain } from "../../../ui/display/format";
import { ActionDialog } from "../ActionDialog";
import { assignStrategies } from "./strategy-actions";
import { WaitingDialog } from "../WaitingDialog";

const TITLE = "Assign strategies";

/** A strategy's id, or null for none, by wallet. It holds only what was changed. */
type Chosen = Record<string, string | null>;

export function AssignDialog({ proposed = {} }: { proposed?: Chosen }): ReactNode {
  const wallets = useValue(() => wallets$.get());
  const strategies = useValue(() => strategies$.get());
  const [chosen, setChosen] = useState(proposed);
  if (!wallets || !strategies)
    return <WaitingDialog title={TITLE} why={notLoaded(wallets ? "strategies" : "wallets")} />;
  const options = strategies.map(({ id, name }) => [id, plain(name)] as const);
  return (
    <ActionDialog
      title={TITLE}
      description="A wallet's strategy guards its positions, the open ones too, unless a position has exits of its own."
      labels={["Save", "Saving..."]}
      failure="Error assigning strategy"
      change={{ type: "assign", strategyIds: chosen }}
      action={() => assignStrategies(Object.entries(chosen))}
    >
      {wallets.length === 0 && <p>You have no wallets yet.</p>}
      {wallets.map((wallet) => (
        <Choice
          key={wallet.id}
          label={nameOf(wallet)}
          value={(wallet.id in chosen ? chosen[wallet.id] : wallet.automation_strategy_id) ?? ""}
          options={[["", "No strategy"], ...options]}
          onChange={(id) => setChosen({ ...chosen, [wallet.id]: id || null })}
        />
      ))}
    </ActionDialog>
  );
}
