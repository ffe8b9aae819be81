import type { ReactNode } from "react";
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
};
