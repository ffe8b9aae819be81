import type { ReactNode } from "react";
import { closeOverlay } from "../../../ui/dialogs/overlay";
import { Alert } from "../../../ui/feedback/Alert";
import { Button } from "../../../ui/controls/Button";
import { Dialog } from "../../../ui/dialogs/Dialog";

interface Props {
  title: string;
  description?: string;
  /** The request that the dialog sends. While it runs, the dialog can be neither sent again nor closed. */
  request: { isPending: boolean; error: Error | null };
  submit: string;
  submitting: string;
  ready?: boolean;
  onSubmit: () => void;
  children: ReactNode;
}

/** A form that sends one request. */
export function WalletDialog(props: Props): ReactNode {
  const { title, description, request, submit, submitting, ready = true, onSubmit, children } = props;
  const sendable = ready && !request.isPending;
  return (
    <Dialog
      title={title}
      description={description}
      width={500}
      onClose={() => request.isPending || closeOverlay()}
      onSubmit={() => sendable && onSubmit()}
      footer={
        <>
          <Button disabled={request.isPending} onClick={closeOverlay}>
            Cancel
          </Button>
          {/* Not disabled while it waits, which would drop the focus. */}
          <Button type="submit" look="primary" disabled={!ready} aria-disabled={!sendable}>
            {request.isPending ? submitting : submit}
          </Button>
        </>
      }
    >
      {children}
      {request.error && <Alert>{request.error.message}</Alert>}
    </Dialog>
  );
}
