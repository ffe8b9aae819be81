import type { ReactNode } from "react";
import * as css from "./PaneBar.css";

/** A row of buttons along the foot of a pane. */
export function PaneBar({ children }: { children: ReactNode }): ReactNode {
  return <div className={css.bar}>{children}</div>;
}
