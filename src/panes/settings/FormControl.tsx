import type { ReactNode } from "react";
import type { Bounds } from "../../../protocol/accounts/settings";
import { changeBetween, withChange } from "../../../protocol/accounts/settings-change";
import { Toggle } from "../../ui/forms/Toggle";
import { Choices } from "./Choices";
import { type Draft, ENDS, type Reading } from "./draft";
import type { FormField } from "./form";
import { EntryList } from "./EntryList";
import { NumberInput } from "./NumberInput";
import * as css from "./settings.css";
import { numberText } from "./units";
import { StrategyChoice } from "./StrategyChoice";

interface Props {
  field: FormField;
  /** The field's saved value. */
  saved: unknown;
  draft: Draft;
  errors: Reading["errors"];
  edit: (touched: Partial<Draft>) => void;
}

export function FormControl({ field, saved, draft: { picked, typed }, errors, edit }: Props): ReactNode {
  const { key, label, hint } = field;
  const current = withChange(saved, picked[key]);
  const pick = (value: unknown): void => edit({ picked: { [key]: changeBetween(saved, value) } });
  const entry = (
    path: string,
    old: number | null,
  ): { text: string; error: string | undefined; onChange: (text: string) => void } => ({
    text: typed[path] ?? numberText(old),
    error: errors[path],
    onChange: (text) => edit({ typed: { [path]: text } }),
  });

  switch (field.kind) {
    case "toggle":
      return <Toggle label={label} hint={hint} checked={current === true} onChange={pick} />;
    case "number": {
      const { unit, step, blank } = field;
      return (
        <NumberInput {...{ label, hint, unit, step }} placeholder={blank} {...entry(key, saved as number | null)} />
      );
    }
    case "range":
      return (
        <div className={css.range}>
          <span className={css.rangeLabel} aria-hidden>
            {label}
          </span>
          {ENDS.map((end) => (
            <NumberInput
              key={end}
              label={`${label} ${end}`}
              labelHidden
              placeholder={end === "min" ? "Min" : "Max"}
              unit={field.unit}
              step={field.step}
              {...entry(`${key}.${end}`, (saved as Bounds)[end])}
            />
          ))}
        </div>
      );
    case "list":
      return (
        <EntryList
          list={field.list}
          label={label}
          entries={current as string[]}
          text={typed[key] ?? ""}
          error={errors[key]}
          onChange={(entries, text) =>
            edit({ picked: { [key]: changeBetween(saved, entries) }, typed: { [key]: text } })
          }
        />
      );
    case "strategy":
      return <StrategyChoice {...{ label, hint }} strategyId={current as string | null} onChange={pick} />;
    case "oneOf":
      return (
        <Choices
          {...{ label, hint }}
          type="radio"
          options={field.options}
          chosen={[current as string]}
          onChange={([value]) => pick(value)}
        />
      );
    case "anyOf":
      return (
        <Choices
          {...{ label, hint }}
          type="checkbox"
          options={field.options}
          chosen={current as string[]}
          onChange={pick}
        />
      );
  }
}
