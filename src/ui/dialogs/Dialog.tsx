import { Dialog as Primitive } from "radix-ui";
import { type ReactNode, useState } from "react";
import { catchFocus, isFocusLost } from "../focus";
import * as css from "./Dialog.css";

interface FrameProps {
  width?: number;
  /** A click outside does not close it. This is the default for a form, whose text would be lost. */
  staysOpen?: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** Open for as long as it is rendered. It hands the focus back to wherever it was. */
function DialogFrame({ width = 460, staysOpen, onClose, children }: FrameProps): ReactNode {
  const [opener] = useState(() => document.activeElement);
  const handBack = (event: Event): void => {
    event.preventDefault();
    const overDialog = document.activeElement === document.body && opener?.closest('[role="dialog"]')?.isConnected;
    if (!overDialog && !isFocusLost()) return;
    // What was done in the dialog may have removed the opener, or gone to another pane.
    if (opener instanceof HTMLElement && !opener.closest('[data-focused="false"]')) opener.focus();
    catchFocus();
  };
  return (
    <Primitive.Root open onOpenChange={onClose}>
      <Primitive.Portal>
        <Primitive.Overlay className={css.scrim} onMouseDown={(event) => event.preventDefault()} />
        <Primitive.Content
          className={css.frame}
          style={{ width }}
          aria-describedby={undefined}
          onCloseAutoFocus={handBack}
          onInteractOutside={(event) => staysOpen && event.preventDefault()}
        >
          {children}
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

interface Props extends Omit<FrameProps, "children"> {
  title: string;
  description?: ReactNode;
  children?: ReactNode;
  /** The dialog's buttons. */
  footer: ReactNode;
  /** Makes the dialog a form, which Enter or a submit button sends. */
  onSubmit?: () => void;
}

export function Dialog({ title, description, children, footer, onSubmit, ...frame }: Props): ReactNode {
  return (
    <DialogFrame staysOpen={onSubmit !== undefined} {...frame}>
      <div className={css.header}>
        <Primitive.Title className={css.title}>{title}</Primitive.Title>
      </div>
      {description && <p className={css.description}>{description}</p>}
      <form
        className={css.form}
        noValidate
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit?.();
        }}
      >
        <div className={css.body}>{children}</div>
        <div className={css.footer}>{footer}</div>
      </form>
    </DialogFrame>
  );
}
