import { useValue } from "@legendapp/state/react";
import { type ReactNode, useState } from "react";
import type { Override } from "../../../protocol/trading/automation";
import type { Position } from "../../../protocol/trading/position";
import { toExitLevels } from "../../../protocol/trading/strategy";
import { nameOf, walletById } from "../../state/account";
import { protectionOf, strategies$ } from "../../state/trading/automation";
import { levelName } from "../../state/trading/level-text";
import { Alert } from "../../ui/feedback/Alert";
import { Choice } from "../../ui/forms/Select";
import { plain, signedPercent } from "../../ui/display/format";
import { ActionDialog } from "./ActionDialog";
import { overrideExits } from "./actions";
import { LadderPreview } from "./LadderPreview";
import { useLevelsEditor } from "./use-levels-editor";

/** Chooses one position's exits. `toSetStop` opens it on the position's own levels, with the focus on the stop. */
export function ExitsDialog({ position, toSetStop }: { position: Position; toSetStop: boolean }): ReactNode {
  const protection = useValue(() => protectionOf(position.id));
  const wallet = useValue(() => walletById(position.walletId));
  const strategies = useValue(() => strategies$.get()) ?? [];
  const present = protection?.source === "strategy" ? protection.strategyId : protection?.source;
  /** A source, or else a strategy's id. */
  const [choice, setChoice] = useState(toSetStop ? "levels" : (present ?? "wallet"));
  const editor = useLevelsEditor(
    toExitLevels(protection?.chosenLevels ?? []),
    toSetStop ? "sl_trigger_percentage" : undefined,
  );

  const ofWallet = strategies.find(({ id }) => id === wallet?.automation_strategy_id);
  const strategy = choice === "wallet" ? ofWallet : strategies.find(({ id }) => id === choice);
  const fired = protection?.levels.filter(({ state }) => state === "fired") ?? [];

  function override(): Override {
    if (choice === "levels") return { source: choice, levels: editor.wholeLevels };
    return choice === "wallet" || choice === "none" ? { source: choice } : { source: "strategy", strategyId: choice };
  }

  return (
    <ActionDialog
      width={720}
      title={`Exits for ${plain(position.symbol)}`}
      description={`${nameOf(wallet)} · ${signedPercent(protection?.changePercent ?? null)} from entry`}
      labels={[protection?.unconfirmed ? "Confirm exits" : "Save", "Saving..."]}
      failure="Error saving exits"
      check={() => choice !== "levels" || editor.check()}
      change={{ type: "exits", positionId: position.id, override: override() }}
      action={() => overrideExits(position.id, override())}
    >
      {protection?.unconfirmed && <Alert look="info">{protection.warning}</Alert>}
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
      {choice === "levels" ? editor.fields : <LadderPreview levels={strategy ?? {}} />}
      {fired.length > 0 && (
        <Alert look="info">
          Already fired: {fired.map(levelName).join(", ")}. A level fires again only if you give it a new trigger.
        </Alert>
      )}
    </ActionDialog>
  );
}
