import { useValue } from "@legendapp/state/react";
import { type ReactNode, useState } from "react";
import type { Override, Protection } from "../../../../protocol/trading/automation";
import type { Position } from "../../../../protocol/trading/position";
import type { Strategy } from "../../../../protocol/trading/strategy";
import { LEVEL_IDS, toExitLevels, withoutLevels } from "../../../../protocol/trading/levels";
import { walletNameOf } from "../../../services/trading/order-text";
import { notLoaded, walletById } from "../../../state/account";
import { automation$, protectionOf, strategies$ } from "../../../state/trading/automation";
import { levelName } from "../../../state/trading/level-text";
import { Alert } from "../../../ui/feedback/Alert";
import { Choice } from "../../../ui/forms/Select";
import { plain, signedPercent } from "../../../ui/display/format";
import { useFirst } from "../../shared/use-first";
import { ActionDialog } from "../ActionDialog";
import { overrideExits } from "../actions";
import { LadderPreview } from "./LadderPreview";
import { useLevelsEditor } from "./use-levels-editor";
import { WaitingDialog } from "../WaitingDialog";

interface Props {
  position: Position;
  /** Opens it on the position's own levels, with the focus on the stop. */
  toSetStop: boolean;
}

const titleOf = ({ symbol }: Position): string => `Exits for ${plain(symbol)}`;

/** Chooses one position's exits. */
export function ExitsDialog(props: Props): ReactNode {
  const current = useValue(() => protectionOf(props.position.id));
  // If the position closes meanwhile, what was typed stays, and the server says why it cannot be saved.
  const first = useFirst(current);
  const protection = current ?? first;
  const strategies = useValue(() => strategies$.get());
  if (protection && strategies) return <ExitsForm {...props} protection={protection} strategies={strategies} />;
  const why = protection ? notLoaded("strategies") : "The server has not said what this position's exits are.";
  return <WaitingDialog title={titleOf(props.position)} why={why} />;
}

function ExitsForm(props: Props & { protection: Protection; strategies: readonly Strategy[] }): ReactNode {
  const { position, toSetStop, protection, strategies } = props;
  const wallet = useValue(() => walletById(position.walletId));
  const isStale = useValue(() => automation$.isStale());
  const { changePercent } = protection;
  const present = protection.source === "strategy" ? protection.strategyId : protection.source;
  /** A source, or else a strategy's id. */
  const [choice, setChoice] = useState(toSetStop ? "levels" : (present ?? "wallet"));
  const editor = useLevelsEditor(toExitLevels(protection.chosenLevels), {
    focused: toSetStop ? "sl_trigger_percentage" : undefined,
    position,
  });

  const ofWallet = strategies.find(({ id }) => id === wallet?.automation_strategy_id);
  const strategy = choice === "wallet" ? ofWallet : strategies.find(({ id }) => id === choice);
  const fired = protection.levels.filter(({ state }) => state === "fired");

  function override(): Override {
    if (choice === "levels") return { source: choice, levels: { ...withoutLevels(LEVEL_IDS), ...editor.wholeLevels } };
    return choice === "wallet" || choice === "none" ? { source: choice } : { source: "strategy", strategyId: choice };
  }

  return (
    <ActionDialog
      width={720}
      title={titleOf(position)}
      description={
        walletNameOf(position) + (changePercent === null ? "" : ` · ${signedPercent(changePercent)} from entry`)
      }
      labels={[protection.unconfirmed ? "Confirm exits" : "Save", "Saving..."]}
      failure="Error saving exits"
      check={() => choice !== "levels" || editor.check()}
      change={{ type: "exits", positionId: position.id, override: override() }}
      action={() => overrideExits(position.id, override())}
    >
      {protection.unconfirmed && <Alert look="info">{protection.warning}</Alert>}
      {isStale && <Alert look="warning">These are the exits as last heard. They may have changed since.</Alert>}
      <Choice
        label="Guarded by"
        value={choice}
        onChange={setChoice}
        options={[
          ["wallet", `The wallet's strategy${wallet ? ` (${plain(ofWallet?.name ?? "none")})` : ""}`],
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
