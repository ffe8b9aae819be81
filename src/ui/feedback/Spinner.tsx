import { LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import * as css from "./feedback.css";

export function Spinner({ children }: { children?: string }): ReactNode {
  return (
    <div className={css.waiting} role="status" aria-label={children ?? "Loading"}>
      <LoaderCircle size={18} className={css.spinningLate} />
      {children}
    </div>
  );
}
