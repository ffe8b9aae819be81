import { type ReactNode, useId } from "react";
import * as formCss from "../../ui/forms/form.css";
import * as css from "./settings.css";

interface Props {
  label: string;
  hint?: string;
  type: "radio" | "checkbox";
  options: readonly { value: string; label: string }[];
  chosen: readonly string[];
  onChange: (chosen: string[]) => void;
}

export function Choices({ label, hint, type, options, chosen, onChange }: Props): ReactNode {
  const id = useId();
  function choose(value: string): void {
    const flipped = options.filter((option) => chosen.includes(option.value) !== (option.value === value));
    onChange(type === "radio" ? [value] : flipped.map((option) => option.value));
  }
  return (
    <div className={formCss.field} role={type === "radio" ? "radiogroup" : "group"} aria-labelledby={id}>
      <span id={id} className={formCss.label}>
        {label}
      </span>
      <div className={css.choices}>
        {options.map(({ value, label }) => (
          <label key={value} className={css.pill}>
            <input
              className={css.tick}
              type={type}
              name={id}
              checked={chosen.includes(value)}
              onChange={() => choose(value)}
            />
            {label}
          </label>
        ))}
      </div>
      {hint && <p className={formCss.hint}>{hint}</p>}
    </div>
  );
}
