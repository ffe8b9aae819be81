import type { ReactNode } from "react";
import type { AutomationState } from "../../../../protocol/trading/automation";
import { automation$ } from "../../../state/trading/automation";
import { RowButton } from "../../../ui/controls/Button";
import type { Row } from "../list";

/** One kind of row in the Automations pane. */
export interface Section {
  /** Its rows' ids get this in front. */
  id: string;
  title: string;
  /** Observed: it runs again when what it reads changes. */
  rows(): Row[];
  /** A hook, for a line above the rows. A section with neither is left out. */
  useNotice?: () => ReactNode;
  /** In a wide pane it stands beside the others. */
  aside?: boolean;
}

/** How many finished items a section shows. */
export const LATEST = 3;

/** No rows until the server has sent them. The first section says so for all. */
export function automationRows(rowsOf: (state: AutomationState) => Row[]): Row[] {
  const live = automation$.get();
  return "data" in live ? rowsOf(live.data) : [];
}

export const action = (text: string, act: () => void): ReactNode => (
  <RowButton key={text} look="quiet" onClick={act}>
    {text}
  </RowButton>
);
