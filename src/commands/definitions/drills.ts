import { createElement } from "react";
import type { CoinDrill } from "../../../protocol/instance/drill";
import { RUN_PERCENT } from "../../../protocol/market/limits";
import { messageOf } from "../../../protocol/base/errors";
import { api } from "../../services/api";
import { inPractice } from "../../services/queries";
import { currentTarget } from "../../state/trading/target";
import { plain } from "../../ui/display/format";
import { toast } from "../../ui/toasts/toast";
import type { Command } from "../command";
import { dialogs } from "./general";

function coinDrill(name: CoinDrill, outcome: string): Command {
  const describe = (): string => `${plain(currentTarget()?.symbol ?? "")} ${outcome}`;
  return {
    id: `drill.${name}`,
    title: `Drill: ${name} this coin`,
    group: "Drills",
    detail: describe,
    exists: inPractice,
    when: () => currentTarget() !== undefined,
    unavailable: () => "Put the cursor on a coin in Tokens or Positions first.",
    run() {
      const done = `Simulated: ${describe()}`;
      api(`/drills/${name}`, {
        method: "POST",
        body: { mint: currentTarget()?.mint },
        failure: "Please try again.",
      }).then(
        () => toast.success(done),
        (error: unknown) => toast.error("The drill failed", { description: messageOf(error) }),
      );
    },
  };
}

export const drillCommands: Command[] = [
  {
    id: "drill.launch",
    title: "Drill: launch a coin",
    group: "Drills",
    exists: inPractice,
    run: () => dialogs.open(({ LaunchDrill }) => createElement(LaunchDrill)),
  },
  coinDrill("run", `rises by ${RUN_PERCENT}%`),
  coinDrill("rug", "is dumped by its creator and holders"),
  coinDrill("graduate", "completes its curve and moves to its pool"),
];
