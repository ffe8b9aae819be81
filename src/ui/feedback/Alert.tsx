import type { ReactNode } from "react";
import * as css from "./feedback.css";
import { strong } from "../styles/text.css";

interface Props {
  look?: "error" | "warning" | "info";
  title?: string;
  children?: ReactNode;
}

export function Alert({ look = "error", title, children }: Props): ReactNode {
  return (
    <div className={css.alert({ look })} role={look === "info" ? "status" : "alert"}>
      {title && <p className={strong}>{title}</p>}
      {children && <div>{children}</div>}
    </div>
  );
}
