import { type ComponentProps, type ReactNode, useId } from "react";
import { classes } from "../styles/classes";
import * as css from "./form.css";
import { hiddenFromSight } from "../styles/text.css";

interface Props extends Omit<ComponentProps<"input">, "onChange"> {
  label: string;
  /** For a field whose place already says what it is. */
  labelHidden?: boolean;
  /** The unit, shown inside the field. */
  suffix?: string;
  hint?: ReactNode;
  error?: string;
  onChange?: (text: string) => void;
}

/** Numbers are typed into text fields too, since a number field throws away what it cannot read. */
export function Field({ label, labelHidden, suffix, hint, error, onChange, className, ...input }: Props): ReactNode {
  const id = useId();
  const note = error ?? hint;
  return (
    <div className={css.field}>
      <label className={labelHidden ? hiddenFromSight : css.label} htmlFor={id}>
        {label}
      </label>
      <div className={css.inputFrame}>
        <input
          id={id}
          className={classes(css.input, suffix && css.withSuffix, className)}
          autoComplete="off"
          spellCheck={false}
          aria-invalid={error !== undefined}
          aria-describedby={classes(suffix && `${id}-suffix`, Boolean(note) && `${id}-note`) || undefined}
          onChange={(event) => onChange?.(event.target.value)}
          {...input}
        />
        {suffix && (
          <span id={`${id}-suffix`} className={css.suffix}>
            {suffix}
          </span>
        )}
      </div>
      {note && (
        <p id={`${id}-note`} className={error ? css.error : css.hint} role={error ? "alert" : undefined}>
          {note}
        </p>
      )}
    </div>
  );
}
