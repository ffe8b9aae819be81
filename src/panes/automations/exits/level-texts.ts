import {
  fieldListOf,
  fieldsOf,
  hasNoTrigger,
  LEVEL_IDS,
  LEVEL_NAMES,
  type LevelId,
  levelsOf,
  NOT_FOR_STRATEGIES,
  slotOf,
  STRATEGY_LEVELS,
} from "../../../../protocol/trading/levels";
import { readStop, readTakeProfit, type Trigger, triggerWord } from "../../../../protocol/trading/line/triggers";
import { type ExitLevels, exitLevelsSchema, type LevelField } from "../../../../protocol/trading/strategy";
import { readPercent, type Typed } from "../../../../protocol/trading/typed";
import { durationText, readDuration } from "../../../../protocol/text/duration";

/**
 * A form's fields, as they were typed. A slot has one row, whose text says which way its trigger is given. Only a second
 * level in one slot, which a script may have added, gets a row under its own id.
 */
export type LevelTexts = Partial<Record<LevelField, string>>;

export function textsOf(levels: ExitLevels): LevelTexts {
  const texts: LevelTexts = Object.fromEntries(STRATEGY_LEVELS.flatMap(fieldListOf).map((field) => [field, ""]));
  for (const level of levelsOf(levels)) {
    const slot = fieldsOf(slotOf(level.id));
    const { trigger, sell } = texts[slot.sell] === "" ? slot : fieldsOf(level.id);
    if (trigger) texts[trigger] = level.id === "time" ? durationText(level.trigger) : triggerWord(level);
    texts[sell] = String(level.sellPercent);
  }
  return texts;
}

function readField(field: LevelField, text: string): Typed<number> {
  const unsigned = field === "trailing_trigger_percentage";
  const typed = field === "time_trigger_seconds" ? readDuration(text) : readPercent(text, { unsigned });
  if (typed.value === undefined) return typed;
  const issue = exitLevelsSchema.shape[field].safeParse(typed.value).error?.issues[0];
  if (issue) return { error: `It ${issue.message}.` };
  return Number(typed.value.toFixed(2)) === typed.value ? typed : { error: "Use at most two decimals." };
}

function readTrigger(row: LevelId, field: LevelField, text: string): Typed<Trigger> {
  const slot = slotOf(row);
  if (slot === "sl") return readStop(text);
  if (slot !== "trailing" && slot !== "time" && !hasNoTrigger(slot)) return readTakeProfit(slot, text);
  const { value, error } = readField(field, text);
  return error === undefined ? { value: { id: row, trigger: value } } : { error };
}

export interface Reading {
  /** Only the fields that hold a good value. */
  levels: ExitLevels;
  errors: Partial<Record<LevelField, string>>;
}

export function readLevels(texts: LevelTexts, { forStrategy = false } = {}): Reading {
  const { levels, errors }: Reading = { levels: {}, errors: {} };
  const textOf = (field: LevelField): string => (texts[field] ?? "").trim();
  for (const row of LEVEL_IDS) {
    const { trigger, sell } = fieldsOf(row);
    let stored = fieldsOf(row);
    if (trigger && textOf(trigger)) {
      const { value, error } = readTrigger(row, trigger, textOf(trigger));
      stored = fieldsOf(value?.id ?? row);
      if (!value) errors[trigger] = error;
      else if (forStrategy && value.id !== row) errors[trigger] = NOT_FOR_STRATEGIES;
      else if (stored.sell in levels) errors[trigger] = "Another row already has this level.";
      else if (stored.trigger) levels[stored.trigger] = value.trigger;
    }
    if (textOf(sell)) {
      const { value, error } = readField(sell, textOf(sell));
      if (error === undefined) levels[stored.sell] ??= value;
      else errors[sell] = error;
    }
    if (trigger && !textOf(trigger) !== !textOf(sell))
      errors[textOf(sell) ? trigger : sell] = `${LEVEL_NAMES[row]} needs both a trigger and a sell percentage.`;
  }
  return { levels, errors };
}

/** For an update: the levels that were edited, so that a level set elsewhere meanwhile stays. Null clears a field. */
export function changedLevels(before: ExitLevels, after: ExitLevels): ExitLevels {
  const differs = (field: LevelField): boolean => Math.abs(before[field] ?? 0) !== Math.abs(after[field] ?? 0);
  const fields = STRATEGY_LEVELS.map(fieldListOf).flatMap((ofLevel) => (ofLevel.some(differs) ? ofLevel : []));
  return Object.fromEntries(fields.map((field) => [field, after[field] ?? null]));
}
