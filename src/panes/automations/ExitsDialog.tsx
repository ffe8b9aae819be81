import { useValue } from "@legendapp/state/react";
import { type ReactNode, useState } from "react";
import type { Override } from "../../../protocol/trading/automation";
import type { Position } from "../../../protocol/trading/position";
import { LEVEL_NAMES } from "../../../protocol/trading/strategy";
import { nameOf, walletById } from "../../state/account";
import { protectionOf, strategies$ } from "../../state/trading/automation";
import { Alert } from "../../ui/feedback/Alert";
import { Choice } from "../../ui/forms/Select";
import { plain, signedPercent } from "../../ui/display/format";
import { ActionDialog } from "./ActionDialog";
import { overrideExits } from "./actions";
import { LadderPreview } from "./LadderPreview";
import { toExitLevels } from "./level-texts";
import { SellsAtOnce } from "./ImmediateSaleWarning";
import { useLevelsEditor } from "./use-levels-editor";

/** Chooses one position's exits. */
export function ExitsDialog({ position }: { position: Position }): ReactNode {
  const protection = useValue(() => protectionOf(position.id));
  const wallet = useValue(() => walletById(position.walletId));
  const strategies = useValue(() => strategies$.get()) ?? [];
  /** A source, or else a strategy's id. */
  const [choice, setChoice] = useState(
    (protection?.source === "strategy" ? protection.strategyId : protection?.source) ?? "wallet",
  );
  const editor = useLevelsEditor(toExitLevels(protection?.levels ?? []));

  const ofWallet = strategies.find(({ id }) => id === wallet?.automation_strategy_id);
  const strategy = choice === "wallet" ? ofWallet : strategies.find(({ id }) => id === choice);
  const levels = choice === "levels" ? editor.levels : (strategy ?? {});
  const fired = protection?.levels.filter(({ state }) => state === "fired") ?? [];

  function override(): Override {
    if (choice === "levels") return { source: choice, levels };
    return choice === "wallet" || choice === "none" ? { source: choice } : { source: "strategy", strategyId: choice };
  }

  return (
    <ActionDialog
      width={720}
      title={`Exits for ${plain(position.symbol)}`}
      description={`${nameOf(wallet)} · ${signedPercent(protection?.changePercent ?? null)} from entry`}
      labels={["Save", "Saving..."]}
      failure="Error saving exits"
      check={() => choice !== "levels" || editor.check()}
      action={() => overrideExits(position.id, override())}
    >
      <Choice
        label="Guarded by"
        value={choice}
        onChange={setChoice}
        options={[
          ["wallet", `The wallet's strategy (${ofWallet ? plain(ofWallet.name) : "none"})`],
          ["levels", "Its own levels"],
          ...strategies.map(({ id, name }) => [id, `Strategy: ${plain(name)}`] as const),
          ["none", "Nothing"],
        ]}
      />
      {choice === "levels" ? editor.fields : <LadderPreview levels={levels} />}
      {fired.length > 0 && (
        <Alert look="info">
          Already fired, and each level fires once per position: {fired.map(({ id }) => LEVEL_NAMES[id]).join(", ")}.
        </Alert>
      )}
      <SellsAtOnce levelsFor={({ positionId }) => (positionId === position.id ? levels : undefined)} />
    </ActionDialog>
  );
}
