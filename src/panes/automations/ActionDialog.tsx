import { type ComponentProps, type ReactNode, useRef, useState } from "react";
import { messageOf } from "../../../protocol/base/errors";
import { closeOverlay, overlay$ } from "../../ui/dialogs/overlay";
import { Button } from "../../ui/controls/Button";
import { Dialog } from "../../ui/dialogs/Dialog";
import { toast } from "../../ui/toasts/toast";

interface Props extends Pick<ComponentProps<typeof Dialog>, "title" | "description" | "width" | "children"> {
  /** The button's text, at rest and while the request runs. */
  labels: [ready: string, pending: string];
  /** The title of the toast that tells of a failure. */
  failure: string;
  disabled?: boolean;
  /** Says whether the form may be sent. */
  check?: () => boolean;
  action: () => Promise<unknown>;
}

/** A form that sends one request at a time. It closes on success; on failure it keeps what was typed. */
export function ActionDialog({ labels, failure, disabled, check, action, ...dialog }: Props): ReactNode {
  const [pending, setPending] = useState(false);
  // A second Enter can come before the next render.
  const sending = useRef(false);

  async function submit(): Promise<void> {
    if (disabled || sending.current || check?.() === false) return;
    const self = overlay$.peek();
    setPending((sending.current = true));
    try {
      await action();
      if (overlay$.peek() === self) closeOverlay();
    } catch (error) {
      toast.error(failure, { description: messageOf(error) });
    } finally {
      setPending((sending.current = false));
    }
  }

  return (
    <Dialog
      {...dialog}
      onClose={closeOverlay}
      onSubmit={() => void submit()}
      footer={
        <>
          <Button onClick={closeOverlay}>Cancel</Button>
          <Button type="submit" look="primary" disabled={pending || disabled}>
            {labels[pending ? 1 : 0]}
          </Button>
        </>
      }
    />
  );
}
