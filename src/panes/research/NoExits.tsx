import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import { presetOf } from "../../../protocol/trading/presets";
import { dispatch } from "../../commands/dispatch";
import { activeWallet, settings$ } from "../../state/account";
import { Button } from "../../ui/controls/Button";
import { automationCommands } from "../automations/commands";
import { strategies$ } from "../../state/trading/automation";
import * as css from "./research.css";

function hasNoExits(): boolean {
  const settings = settings$.get();
  const wallet = activeWallet();
  if (!settings || !wallet) return false;
  return !presetOf(settings, settings.presets.active).strategyId && !wallet.automation_strategy_id;
}

/** A newcomer's first scores are of a trade that never sells. This says so, and offers the way out. */
export function NoExits(): ReactNode {
  const hasStrategies = useValue(() => Boolean(strategies$.get()?.length));
  if (!useValue(hasNoExits)) return null;
  const command = hasStrategies ? automationCommands.assign : automationCommands.example;
  return (
    <div className={css.noExits}>
      <p>Your usual trade has no exits, so every scored trade stays open.</p>
      <Button scale="small" onClick={() => dispatch(command)}>
        {command.title}
      </Button>
    </div>
  );
}
