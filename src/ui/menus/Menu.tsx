import { useValue } from "@legendapp/state/react";
import { cloneElement, type ReactNode, useState } from "react";
import { afterFirstPaint } from "../after-first-paint";
import type { MenuProps } from "./menu-parts";
import * as css from "./Menu.css";

const menuParts = afterFirstPaint(() => import("./menu-parts"));

/** If it is pressed before its code has arrived, it opens on arrival. */
export function Menu({ trigger, children }: MenuProps): ReactNode {
  const parts = useValue(menuParts);
  const [pressed, setPressed] = useState(false);
  const press = (): void => setPressed(true);
  if (!parts) return cloneElement(trigger, { "aria-haspopup": "menu", onPointerDown: press, onClick: press });
  return (
    <parts.LoadedMenu trigger={trigger} opened={pressed}>
      {children}
    </parts.LoadedMenu>
  );
}

export function MenuItem(props: { onSelect: () => void; children: ReactNode }): ReactNode {
  const parts = useValue(menuParts);
  return parts && <parts.LoadedItem {...props} />;
}

export function MenuHeading({ children }: { children: ReactNode }): ReactNode {
  return <div className={css.heading}>{children}</div>;
}

export function MenuRule(): ReactNode {
  return <div role="separator" className={css.rule} />;
}
