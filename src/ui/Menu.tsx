import { DropdownMenu } from "radix-ui";
import type { ReactElement, ReactNode } from "react";
import { restoreFocus } from "../state/focus";
import * as css from "./Menu.css";

/** On closing, the focus goes to the terminal's pane, where the next key is meant for, unless a dialog has opened. */
function handBack(event: Event): void {
  event.preventDefault();
  if (document.activeElement === document.body) restoreFocus();
}

export function Menu({ trigger, children }: { trigger: ReactElement; children: ReactNode }): ReactNode {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className={css.menu} align="end" sideOffset={6} loop onCloseAutoFocus={handBack}>
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

export function MenuItem(props: DropdownMenu.DropdownMenuItemProps): ReactNode {
  return <DropdownMenu.Item className={css.item} {...props} />;
}

export function MenuHeading({ children }: { children: ReactNode }): ReactNode {
  return <DropdownMenu.Label className={css.heading}>{children}</DropdownMenu.Label>;
}

export function MenuRule(): ReactNode {
  return <DropdownMenu.Separator className={css.rule} />;
}
