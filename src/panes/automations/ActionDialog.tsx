import { type ComponentProps, type ReactNode, useRef, useState } from "react";
import { messageOf } from "../../../protocol/base/errors";
import type { Change } from "../../../protocol/trading/automation";
import { ChangePreview } from "../../commands/consequences/ConsequenceList";
import { useConsequences } from "../../commands/consequences/use-consequences";
import { closeOverlay, overlay$ } from "../../ui/dialogs/overlay";
import { Button } from "../../ui/controls/Button";
import { Dialog } from "../../ui/dialogs/Dialog";
import { toast } from "../../ui/toasts/toast";
import * as css from "./forms.css";

interface Props extends Pick<ComponentProps<typeof Dialog>, "title" | "description" | "width" | "children"> {
  /** The button's text, at rest and while the request runs. */
  labels: [ready: string, pending: string];
  /** The title of the toast that tells of a failure. */
  failure: string;
  disabled?: boolean;
  /** Says whether the form may be sent. */
  check?: () => boolean;
  /** What the action would change, if that can affect an open position. Its consequences are shown first. */
  change?: Change;
  action: () => Promise<unknown>;
}

/** A form that sends one request at a time. It closes on success; on failure it keeps what was typed. */
export function ActionDialog(props: Props): ReactNode {
  const { labels, failure, disabled, check, change, action, children, ...dialog } = props;
  const consequences = useConsequences(change);
  const [pending, setPending] = useState(false);
  // A second Enter can come before the next render.
  const sending = useRef(false);

  async function submit(): Promise<void> {
    if (disabled || sending.current || check?.() === false) return;
    const self = overlay$.peek();
    setPending((sending.current = true));
    try {
      if (!(await consequences.wereShown())) return;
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
          <Button type="submit" look="primary" disabled={disabled} aria-disabled={pending || disabled}>
            {pending ? labels[1] : `${labels[0]}${consequences.failure ? " anyway" : ""}`}
          </Button>
        </>
      }
    >
      {children}
      {change && (
        <div className={css.inSight}>
          <ChangePreview {...consequences} isLater={change.type === "resting"} />
        </div>
      )}
    </Dialog>
  );
}
