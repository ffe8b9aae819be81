import { DropdownMenu } from "radix-ui";
import type { ComponentProps, ReactElement, ReactNode } from "react";
import { restoreFocus } from "../focus";
import * as css from "./Menu.css";

/** On closing, the focus goes to the terminal's pane, where the next key is meant for, unless a dialog has opened. */
function handBack(event: Event): void {
  event.preventDefault();
  if (document.activeElement === document.body) restoreFocus();
}

export interface MenuProps {
  trigger: ReactElement<ComponentProps<"button">>;
  children: ReactNode;
}

export function LoadedMenu({ trigger, children, opened }: MenuProps & { opened: boolean }): ReactNode {
  return (
    <DropdownMenu.Root modal={false} defaultOpen={opened}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className={css.menu} align="end" sideOffset={6} loop onCloseAutoFocus={handBack}>
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

export function LoadedItem(props: DropdownMenu.DropdownMenuItemProps): ReactNode {
  return <DropdownMenu.Item className={css.item} {...props} />;
}
