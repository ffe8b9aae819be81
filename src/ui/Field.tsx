import { type ComponentProps, type ReactNode, useId } from "react";
import { classes } from "./classes";
import * as css from "./form.css";

interface Props extends Omit<ComponentProps<"input">, "onChange"> {
  label: string;
  hint?: ReactNode;
  error?: string;
  onChange?: (text: string) => void;
}

/** Numbers are typed into text fields too, since a number field throws away what it cannot read. */
export function Field({ label, hint, error, onChange, className, ...input }: Props): ReactNode {
  const id = useId();
  const note = error ?? hint;
  return (
    <div className={css.field}>
      <label className={css.label} htmlFor={id}>
        {label}
      </label>
      <input
        id={id}
        className={classes(css.input, className)}
        autoComplete="off"
        spellCheck={false}
        aria-invalid={error !== undefined}
        aria-describedby={note ? `${id}-note` : undefined}
        onChange={(event) => onChange?.(event.target.value)}
        {...input}
      />
      {note && (
        <p id={`${id}-note`} className={error ? css.error : css.hint} role={error ? "alert" : undefined}>
          {note}
        </p>
      )}
    </div>
  );
}
