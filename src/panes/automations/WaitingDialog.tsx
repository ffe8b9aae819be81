import type { ReactNode } from "react";
import { Button } from "../../ui/controls/Button";
import { Dialog } from "../../ui/dialogs/Dialog";
import { closeOverlay } from "../../ui/dialogs/overlay";

/** Stands in for a form until what it edits has been read. A blank form could be saved over what is there. */
export function WaitingDialog({ title, why }: { title: string; why: string }): ReactNode {
  return (
    <Dialog title={title} onClose={closeOverlay} footer={<Button onClick={closeOverlay}>Cancel</Button>}>
      <p role="status">{why}</p>
    </Dialog>
  );
}
