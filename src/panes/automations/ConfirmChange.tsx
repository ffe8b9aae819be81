import type { ComponentProps, ReactNode } from "react";
import type { Change } from "../../../protocol/trading/automation";
import { ChangePreview } from "../../commands/consequences/ConsequenceList";
import { useConsequences } from "../../commands/consequences/use-consequences";
import { Confirm } from "../../ui/dialogs/Confirm";
import { closeOverlay } from "../../ui/dialogs/overlay";

/** A confirmation that shows what the change would do to open positions, and closes once it is made. */
export function ConfirmChange(props: ComponentProps<typeof Confirm> & { change: Change }): ReactNode {
  const { change, action, onConfirm, children, ...confirm } = props;
  const consequences = useConsequences(change);

  async function makeChange(): Promise<void> {
    if (!(await consequences.wereShown())) return;
    await onConfirm();
    closeOverlay();
  }

  return (
    <Confirm {...confirm} action={consequences.failure ? `${action} anyway` : action} onConfirm={makeChange}>
      {children}
      <ChangePreview {...consequences} />
    </Confirm>
  );
}
