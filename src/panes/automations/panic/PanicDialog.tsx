import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import { automation$ } from "../../../state/trading/automation";
import { foldedCount$, positionCount } from "../../../state/trading/positions";
import { counted } from "../../../ui/display/format";
import { Confirm } from "../../../ui/dialogs/Confirm";
import { closeOverlay } from "../../../ui/dialogs/overlay";
import { muted } from "../../../ui/styles/text.css";
import { panic, PANIC_FAILURE, panicPrompt } from "../actions";
import { isOpen } from "../labels";

export function PanicDialog(): ReactNode {
  const positions = useValue(positionCount);
  const prompt = useValue(panicPrompt);
  const folded = useValue(() => foldedCount$.get());
  const resting = useValue(() => automation$.pick((state) => state.resting.filter(isOpen).length));
  return (
    <Confirm
      title="Panic"
      action="Sell everything"
      pendingAction="Selling..."
      failure={PANIC_FAILURE}
      onConfirm={() => panic().then(closeOverlay)}
    >
      <p>{prompt}</p>
      <p className={muted}>
        {positions !== undefined &&
          resting !== undefined &&
          `You have ${counted(positions, "position")} and ${counted(resting, "resting order")}. `}
        Buying stays halted until you resume it.
        {folded > 0 && ` Of your ${counted(folded, "received token")}, those that have a market are sold afterwards.`}
      </p>
    </Confirm>
  );
}
