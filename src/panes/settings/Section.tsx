import { type ReactNode, useId } from "react";
import * as css from "./Section.css";

interface Props {
  title: string;
  description?: ReactNode;
  /** Sits at the right of the title. */
  action?: ReactNode;
  children: ReactNode;
}

/** One titled card of the Settings pane. */
export function Section({ title, description, action, children }: Props): ReactNode {
  const id = useId();
  return (
    <div className={css.section} role="group" aria-labelledby={id} data-section={title}>
      <div className={css.header}>
        <div>
          <h3 id={id} className={css.title}>
            {title}
          </h3>
          {description && <p className={css.description}>{description}</p>}
        </div>
        {action}
      </div>
      {children}
    </div>
  );
}
