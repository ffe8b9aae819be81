import { type ReactNode, useRef, useState } from "react";
import { messageOf } from "../../../protocol/base/errors";
import { Button } from "../controls/Button";
import { Alert } from "../feedback/Alert";
import { toast } from "../toasts/toast";
import { Dialog } from "./Dialog";
import { closeOverlay } from "./overlay";

interface Props {
  title: string;
  description?: ReactNode;
  width?: number;
  /** What will happen. */
  children?: ReactNode;
  /** The text of the button that confirms. */
  action: string;
  /** That text while `onConfirm` runs. */
  pendingAction?: string;
  look?: "danger" | "primary";
  /** False while there is nothing to confirm yet. */
  ready?: boolean;
  /** A failure is shown in a toast with this title, or without one, in the dialog. */
  failure?: string;
  /** The text of the button that declines. */
  cancel?: string;
  /** Harmless buttons, placed between the two. */
  otherButtons?: ReactNode;
  /** Does the deed, and closes the dialog. Until its promise settles, the dialog can be neither confirmed nor closed. */
  onConfirm: () => unknown;
  /** What the button that declines does, if that is more than closing. */
  onCancel?: () => void;
  onClose?: () => void;
}

/**
 * Every question that comes before spending or removing something. The press that opened it cannot answer it: Cancel
 * has the focus, only the button itself confirms, and `dropLeftoverPresses` drops a held key and the rest of a double
 * click. To ask a second question in the same place, give it a new `key`.
 */
export function Confirm(props: Props): ReactNode {
  const { title, description, width, children, action, pendingAction = action, look = "danger", ready = true } = props;
  const { failure, cancel = "Cancel", otherButtons, onConfirm, onClose = closeOverlay, onCancel = onClose } = props;
  const [pending, setPending] = useState(false);
  const [problem, setProblem] = useState<string>();
  // A second press can come before the next render.
  const running = useRef(false);

  async function confirm(): Promise<void> {
    if (running.current) return;
    setPending((running.current = true));
    setProblem(undefined);
    try {
      await onConfirm();
    } catch (error) {
      if (failure) toast.error(failure, { description: messageOf(error) });
      else setProblem(messageOf(error));
    } finally {
      setPending((running.current = false));
    }
  }

  const footer = (
    <>
      <Button autoFocus disabled={pending} onClick={onCancel}>
        {cancel}
      </Button>
      {otherButtons}
      {/* Not disabled while it waits, which would drop the focus. */}
      <Button look={look} disabled={!ready} aria-disabled={pending || !ready} onClick={() => void confirm()}>
        {pending ? pendingAction : action}
      </Button>
    </>
  );
  return (
    <Dialog {...{ title, description, width, footer }} staysOpen onClose={() => running.current || onClose()}>
      {children}
      {problem && <Alert>{problem}</Alert>}
    </Dialog>
  );
}
