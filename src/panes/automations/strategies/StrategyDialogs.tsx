import { useValue } from "@legendapp/state/react";
import { type ReactNode, useState } from "react";
import type { Strategy, StrategyInput } from "../../../../protocol/trading/strategy";
import { levelsOf } from "../../../../protocol/trading/levels";
import { PRESET_NUMBERS, presetOf } from "../../../../protocol/trading/presets";
import { notLoaded, settings$, wallets$ } from "../../../state/account";
import { strategies$ } from "../../../state/trading/automation";
import { Alert } from "../../../ui/feedback/Alert";
import { Field } from "../../../ui/forms/Field";
import { counted, plain } from "../../../ui/display/format";
import { whyNameIsTaken } from "../../shared/name-taken";
import { useFirst } from "../../shared/use-first";
import { ActionDialog } from "../ActionDialog";
import { ConfirmChange } from "../ConfirmChange";
import { createStrategy, deleteStrategy, updateStrategy } from "./strategy-actions";
import { changedLevels } from "../exits/level-texts";
import { useLevelsEditor } from "../exits/use-levels-editor";

interface Props {
  strategy?: Strategy;
  /** What a new strategy's form starts with. */
  draft?: StrategyInput;
  description?: string;
  onCreated?: (strategy: Strategy) => Promise<void>;
}

/** Creates a strategy, or with one given, edits it. */
export function StrategyDialog({ strategy, draft, description, onCreated }: Props): ReactNode {
  const [name, setName] = useState((strategy ?? draft)?.name ?? "");
  const { levels, wholeLevels, fields, check } = useLevelsEditor(strategy ?? draft ?? {});
  const [tried, setTried] = useState(false);
  // Read once, since the list gains this very strategy a moment before the dialog closes.
  const names = useFirst(useValue(() => strategies$.get())?.map((one) => one.name));
  const taken = names && whyNameIsTaken("strategy", name, names, strategy?.name);
  const isEmpty = levelsOf(levels).length === 0;
  return (
    <ActionDialog
      width={720}
      title={strategy ? "Edit Strategy" : "Create Strategy"}
      description={description}
      labels={strategy ? ["Update Strategy", "Updating..."] : ["Create Strategy", "Creating..."]}
      failure={strategy ? "Error updating strategy" : "Error creating strategy"}
      disabled={name.trim() === "" || taken !== undefined}
      check={() => (setTried(true), check() && !isEmpty)}
      change={
        strategy && { type: "editStrategy", strategyId: strategy.id, change: changedLevels(strategy, wholeLevels) }
      }
      action={() =>
        strategy ? updateStrategy(strategy, name.trim(), levels) : createStrategy(name.trim(), levels).then(onCreated)
      }
    >
      <Field label="Strategy Name" required autoFocus maxLength={60} value={name} error={taken} onChange={setName} />
      {fields}
      {tried && isEmpty && <Alert>Fill in at least one level. A strategy with none would guard nothing.</Alert>}
    </ActionDialog>
  );
}

export function DeleteStrategyDialog({ strategy }: { strategy: Strategy }): ReactNode {
  const count = useValue(() => wallets$.get()?.filter((one) => one.automation_strategy_id === strategy.id).length);
  const settings = useValue(() => settings$.get());
  const presets = PRESET_NUMBERS.filter((number) => settings && presetOf(settings, number).strategyId === strategy.id);
  return (
    <ConfirmChange
      change={{ type: "deleteStrategy", strategyId: strategy.id }}
      title={`Delete ${plain(strategy.name)}`}
      action="Delete Strategy"
      ready={count !== undefined && settings !== null}
      pendingAction="Deleting..."
      failure="Error deleting strategy"
      onConfirm={() => deleteStrategy(strategy)}
    >
      <p>Are you sure you want to delete this automation strategy? This action cannot be undone.</p>
      {count === undefined && <p role="status">{notLoaded("wallets")}</p>}
      {count !== undefined && count > 0 && (
        <Alert look="warning">
          {`This strategy is assigned to ${counted(count, "wallet")}. Deleting it removes automation from ${count === 1 ? "that wallet" : "them"}.`}
        </Alert>
      )}
      {!settings && <p role="status">{notLoaded("settings")}</p>}
      {presets.map((number) => (
        <Alert key={number} look="warning">
          {`Preset ${number} uses this strategy. It will buy nothing until you choose another for it in Settings.`}
        </Alert>
      ))}
    </ConfirmChange>
  );
}
