import type { ReactNode } from "react";
import * as css from "./Empty.css";

export function Empty({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className={css.empty}>
      <p className={css.title}>{title}</p>
      {children && <p className={css.detail}>{children}</p>}
    </div>
  );
}
