import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import { foldedCount$ } from "../../../state/trading/positions";
import { counted } from "../../../ui/display/format";
import { pausedRulesText, resume, RESUME_FAILURE } from "../actions";
import { ConfirmChange } from "../ConfirmChange";

export function ResumeDialog(): ReactNode {
  const folded = useValue(() => foldedCount$.get());
  const pausedRules = useValue(pausedRulesText);
  return (
    <ConfirmChange
      change={{ type: "resume" }}
      title="Resume buying?"
      action="Resume buying"
      pendingAction="Resuming..."
      cancel="Keep selling"
      failure={RESUME_FAILURE}
      onConfirm={resume}
    >
      <p>
        Resuming ends the panic, so whatever it has not sold stays in your wallets.
        {folded > 0 && ` That includes ${counted(folded, "received token")} for which it has found no market so far.`}
      </p>
      {pausedRules && <p>{pausedRules}</p>}
    </ConfirmChange>
  );
}
