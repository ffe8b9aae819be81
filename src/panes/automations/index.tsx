import { useValue } from "@legendapp/state/react";
import { ShieldCheck } from "lucide-react";
import { type ReactNode } from "react";
import type { Protection } from "../../../protocol/trading/automation";
import type { PaletteItem } from "../../commands/registry";
import { queryClient } from "../../services/queries";
import { strategiesQuery } from "../../services/trading/strategies";
import { automation$, shownStateOf, today } from "../../state/trading/automation";
import { countRules } from "../../state/trading/rules";
import { positionTarget } from "../../state/trading/target";
import { chip } from "../../ui/controls/controls.css";
import { counted, plain } from "../../ui/display/format";
import { clipped } from "../../ui/styles/text.css";
import type { Pane } from "../pane";
import { lazyBody } from "../shared/lazy-body";
import { automationCommands as commands, dialogs, openStrategy } from "./commands";
import { followAutomations, rowList } from "./list";

function countedAs(protection: Protection): string {
  const state = shownStateOf(protection);
  return state === "protected" && protection.guardedPercent < 100 ? "partly protected" : state;
}

function Count({
  state,
  look,
}: {
  state: Protection["state"] | "partly protected";
  look?: "alarm" | "notice";
}): ReactNode {
  const count = useValue(() =>
    automation$.pick(({ protections }) => protections.filter((one) => countedAs(one) === state).length),
  );
  return count ? <span className={look ? chip({ look }) : clipped}>{`${count} ${state}`}</span> : null;
}

/** Stays in sight however the list is scrolled. */
function Summary(): ReactNode {
  const lock = useValue(() => {
    const live = automation$.get();
    if (live.status !== "fresh") return live.status === "stale" && "Out of date";
    return live.data.haltedAt ? "Halted" : today()?.lossLocked && "Loss lock";
  });
  const blind = useValue(
    () => automation$.pick(({ alerts }) => alerts.filter((one) => one.blind && one.expiresAt).length) ?? 0,
  );
  const armedRules = useValue(() => countRules(({ status }) => status === "armed") ?? 0);
  const blindRules = useValue(() => countRules((rule) => rule.blind !== null) ?? 0);
  return (
    <>
      {lock && <span className={chip({ look: "alarm" })}>{lock}</span>}
      <Count state="blocked" look="alarm" />
      <Count state="retrying" look="alarm" />
      <Count state="unprotected" look="notice" />
      <Count state="partly protected" look="notice" />
      {blind > 0 && <span className={chip({ look: "notice" })}>{counted(blind, "blind alert")}</span>}
      {blindRules > 0 && <span className={chip({ look: "notice" })}>{counted(blindRules, "blind rule")}</span>}
      <Count state="selling" />
      <Count state="protected" />
      {armedRules > 0 && <span>{counted(armedRules, "rule")} armed</span>}
    </>
  );
}

const strategyItems = (): PaletteItem[] =>
  (queryClient.getQueryData(strategiesQuery.queryKey) ?? []).map((strategy) => ({
    id: strategy.id,
    group: "Strategies",
    title: plain(strategy.name),
    detail: "edit it",
    open: () => openStrategy(strategy),
  }));

export const automationsPane: Pane = {
  id: "automations",
  title: "Automations",
  key: "a",
  path: "automations",
  Icon: ShieldCheck,
  navigationOrder: 8,
  Body: lazyBody("automations", async () => (await import("./Automations")).default),
  Summary,
  commands: Object.values(commands),
  paletteItems: strategyItems,
  list: rowList,
  target: () => positionTarget(rowList.current()?.position),
  start() {
    dialogs.preload();
    return followAutomations();
  },
};
