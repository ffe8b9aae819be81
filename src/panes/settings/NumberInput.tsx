import type { KeyboardEvent, ReactNode } from "react";
import { Field } from "../../ui/forms/Field";
import { stepped, type Unit } from "./units";

const DIRECTIONS: Partial<Record<string, number>> = { ArrowUp: 1, ArrowDown: -1 };

interface Props {
  label: string;
  labelHidden?: boolean;
  hint?: string;
  placeholder?: string;
  unit: Unit;
  step: number;
  text: string;
  error: string | undefined;
  onChange: (text: string) => void;
}

export function NumberInput({ unit, step, text, ...field }: Props): ReactNode {
  function stepOnArrow(event: KeyboardEvent): void {
    const direction = DIRECTIONS[event.key];
    if (!direction || event.nativeEvent.isComposing) return;
    event.preventDefault();
    field.onChange(stepped(text, unit, direction * step));
  }
  return <Field {...field} value={text} suffix={unit.suffix} inputMode="decimal" onKeyDown={stepOnArrow} />;
}
