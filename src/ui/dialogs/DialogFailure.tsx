import { type ReactNode, useLayoutEffect, useRef } from "react";
import { Button } from "../controls/Button";
import * as css from "./Dialog.css";

const TITLE = "The dialog could not be loaded";

/** Uses the browser's native dialog, since our own dialog code may be what failed to load. */
export function DialogFailure({ onClose }: { onClose: () => void }): ReactNode {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    // Focus the dialog, not its button. A space in text still being typed would press the button, and the rest would
    // run as commands.
    dialog?.focus();
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={ref}
      className={css.nativeFrame}
      role="alertdialog"
      aria-label={TITLE}
      tabIndex={-1}
      onCancel={onClose}
    >
      <div className={css.header}>
        <h2 className={css.title}>{TITLE}</h2>
      </div>
      <p className={css.body}>Check the connection, and reload the page. Escape goes back to the terminal.</p>
      <div className={css.footer}>
        <Button onClick={onClose}>Close</Button>
      </div>
    </dialog>
  );
}
