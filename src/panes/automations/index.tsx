import type { ReactNode } from "react";
import { onMessage } from "../../services/messages";
import { automation$ } from "../../state/automation";
import { Empty } from "../../ui/Empty";
import type { Pane } from "../pane";

function Automations(): ReactNode {
  return <Empty title="No automations">Positions are sold only when you sell them.</Empty>;
}

export const automationsPane: Pane = {
  id: "automations",
  title: "Automations",
  key: "a",
  path: "automations",
  Body: Automations,
  start: () => onMessage("automation", ({ data }) => automation$.set(data)),
};
