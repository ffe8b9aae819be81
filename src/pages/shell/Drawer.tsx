import { useValue } from "@legendapp/state/react";
import { X } from "lucide-react";
import { Dialog } from "radix-ui";
import type { ReactNode } from "react";
import { drawerOpen$ } from "../../state/layout/sidebars";
import { Brand } from "../../ui/display/Brand";
import { Button } from "../../ui/controls/Button";
import { scrim } from "../../ui/dialogs/Dialog.css";
import { restoreFocus } from "../../ui/focus";
import { hiddenFromSight } from "../../ui/styles/text.css";
import * as css from "./Navigation.css";

function focusPaneInstead(event: Event): void {
  event.preventDefault();
  restoreFocus();
}

export function Drawer({ children }: { children: ReactNode }): ReactNode {
  const open = useValue(() => drawerOpen$.get());
  return (
    <Dialog.Root open={open} onOpenChange={(next) => drawerOpen$.set(next)}>
      <Dialog.Portal>
        <Dialog.Overlay className={scrim} />
        <Dialog.Content className={css.drawer} aria-describedby={undefined} onCloseAutoFocus={focusPaneInstead}>
          <Dialog.Title className={hiddenFromSight}>Menu</Dialog.Title>
          <div className={css.drawerHead}>
            <Brand />
            <Dialog.Close asChild>
              <Button look="quiet" scale="icon" aria-label="Close">
                <X size={18} />
              </Button>
            </Dialog.Close>
          </div>
          {children}
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
