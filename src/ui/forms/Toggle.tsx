import { Switch } from "radix-ui";
import { type ReactNode, useId } from "react";
import * as css from "./form.css";

interface Props {
  label: string;
  hint?: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}

export function Toggle({ label, hint, checked, onChange }: Props): ReactNode {
  const id = useId();
  return (
    <div className={css.toggleRow}>
      <div>
        <label className={css.label} htmlFor={id}>
          {label}
        </label>
        {hint && <p className={css.hint}>{hint}</p>}
      </div>
      <Switch.Root id={id} className={css.toggle} checked={checked} onCheckedChange={onChange}>
        <Switch.Thumb className={css.thumb} />
      </Switch.Root>
    </div>
  );
}
