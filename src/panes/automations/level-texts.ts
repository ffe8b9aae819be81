import {
  type ExitLevels,
  exitLevelsSchema,
  fieldsOf,
  LEVEL_NAMES,
  type LevelField,
  levelIdSchema,
} from "../../../protocol/trading/strategy";
import { readPercent, type Typed } from "../../../protocol/trading/typed";
import { durationText, readDuration } from "../../ui/display/duration";

/** A form's fields, as they were typed. */
export type LevelTexts = Partial<Record<LevelField, string>>;

const FIELDS = exitLevelsSchema.keyof().options;
const FALLS: readonly LevelField[] = ["sl_trigger_percentage", "trailing_trigger_percentage"];

export function textsOf(levels: ExitLevels): LevelTexts {
  return Object.fromEntries(
    FIELDS.map((field) => {
      const amount = levels[field] ?? null;
      if (amount === null) return [field, ""];
      return [field, field === "time_trigger_seconds" ? durationText(amount) : String(Math.abs(amount))];
    }),
  );
}

function readField(field: LevelField, text: string): Typed<number> {
  const typed =
    field === "time_trigger_seconds" ? readDuration(text) : readPercent(text, { unsigned: FALLS.includes(field) });
  if (typed.value === undefined) return typed;
  const issue = exitLevelsSchema.shape[field].safeParse(typed.value).error?.issues[0];
  if (issue) return { error: `It ${issue.message}.` };
  return Number(typed.value.toFixed(2)) === typed.value ? typed : { error: "Use at most two decimals." };
}

export interface Reading {
  /** Only the fields that hold a good value. */
  levels: ExitLevels;
  errors: Partial<Record<LevelField, string>>;
}

export function readLevels(texts: LevelTexts): Reading {
  const { levels, errors }: Reading = { levels: {}, errors: {} };
  const isBlank = (field: LevelField): boolean => (texts[field] ?? "").trim() === "";
  for (const field of FIELDS.filter((candidate) => !isBlank(candidate))) {
    const { value, error } = readField(field, texts[field] ?? "");
    if (error === undefined) levels[field] = value;
    else errors[field] = error;
  }
  for (const id of levelIdSchema.options) {
    const { trigger, sell } = fieldsOf(id);
    if (trigger && isBlank(trigger) !== isBlank(sell))
      errors[isBlank(sell) ? sell : trigger] = `${LEVEL_NAMES[id]} needs both a trigger and a sell percentage.`;
  }
  return { levels, errors };
}

/** For an update: the levels that were edited, so that a level set elsewhere meanwhile stays. Null clears a field. */
export function changedLevels(before: ExitLevels, after: ExitLevels): ExitLevels {
  const oldTexts = textsOf(before);
  const newTexts = textsOf(after);
  const fields = levelIdSchema.options.flatMap((id) => {
    const ofLevel = Object.values(fieldsOf(id)).filter((field) => field !== null);
    return ofLevel.some((field) => oldTexts[field] !== newTexts[field]) ? ofLevel : [];
  });
  return Object.fromEntries(fields.map((field) => [field, after[field] ?? null]));
}
