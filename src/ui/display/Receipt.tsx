import type { ReactNode } from "react";
import * as css from "./Receipt.css";

/** Names on the left and values on the right. A line with no value is left out. */
export function Receipt({ lines }: { lines: Record<string, ReactNode> }): ReactNode {
  return (
    <dl>
      {Object.entries(lines).map(
        ([name, value]) =>
          value && (
            <div key={name} className={css.line}>
              <dt className={css.name}>{name}</dt>
              <dd className={css.value}>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
