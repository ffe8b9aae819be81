import type { Bounds, Settings } from "../../../protocol/accounts/settings";
import { changeBetween, issuesOf, withChange } from "../../../protocol/accounts/settings-change";
import { orBlank, type Typed } from "../../../protocol/trading/typed";
import type { Form, FormField, Values } from "./form";

/** Only what has been touched, so a change saved from another tab shows in every other field. */
export interface Draft {
  /** Toggles and choices, and what has been added to lists or removed from them, by field. */
  picked: Values;
  /** By field, or by "field.min" and "field.max". */
  typed: Partial<Record<string, string>>;
}

export interface Reading {
  /** The section as it would be saved. An entry that cannot be read leaves the old value. */
  values: Values;
  /** The fields that differ from what is saved. */
  change: Values;
  /** Keyed as `typed` is. */
  errors: Partial<Record<string, string>>;
}

export const BLANK_DRAFT: Draft = { picked: {}, typed: {} };
export const ENDS = ["min", "max"] as const;

export const isShown = (field: FormField, values: Values): boolean => field.shown?.(values) ?? true;

export function readDraft({ name, fields }: Form, { picked, typed }: Draft, settings: Settings): Reading {
  const saved: Values = settings[name];
  const values = withChange(saved, picked);
  const errors: Reading["errors"] = {};

  function entry<Value>(path: string, read: (text: string) => Typed<Value>, old: Value): Value {
    const text = typed[path];
    if (text === undefined) return old;
    const reading = read(text);
    if (reading.error === undefined) return reading.value;
    errors[path] = reading.error;
    return old;
  }

  for (const field of fields.filter((field) => isShown(field, values))) {
    const { key } = field;
    if (field.kind === "number") {
      values[key] = entry(key, field.blank ? orBlank(field.unit.read) : field.unit.read, values[key]);
    } else if (field.kind === "range") {
      const old = values[key] as Bounds;
      const [min, max] = ENDS.map((end) => entry(`${key}.${end}`, orBlank(field.unit.read), old[end]));
      values[key] = { min, max };
    } else if (field.kind === "list") {
      // An entry that was typed and not yet entered is saved too.
      values[key] = field.list.distinct([...(values[key] as string[]), ...entry(key, field.list.read, [])]);
    }
  }
  for (const { path, message } of issuesOf(name, { ...settings, [name]: values }))
    errors[path.join(".")] ??= `It ${message}.`;

  return { values, change: (changeBetween(saved, values) ?? {}) as Values, errors };
}
