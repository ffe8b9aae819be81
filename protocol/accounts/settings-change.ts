import { z } from "zod";
import { lengthFirst } from "../base/list";
import { SOL_DECIMALS } from "../solana/money";
import { type Bounds, type SectionName, type Settings, settingsSchema } from "./settings";

type FieldChange<Value> = Value extends Bounds ? Partial<Bounds> : Value;
export type SettingsChange = {
  [Name in SectionName]?: { [Field in keyof Settings[Name]]?: FieldChange<Settings[Name][Field]> };
};

export interface SettingsIssue {
  path: PropertyKey[];
  message: string;
}

/** Above any list's own limit, since repeated entries are dropped before that one applies. */
const MOST_LIST_ENTRIES = 3_000;

/** Any field may be left out, but a misspelt one is refused, since ignoring it would look like a successful save. */
function changeOf(schema: z.ZodType): z.ZodType {
  if (schema instanceof z.ZodArray) return lengthFirst(schema, MOST_LIST_ENTRIES);
  if (!(schema instanceof z.ZodObject)) return schema;
  const fields = Object.entries<z.ZodType>(schema.shape).map(([name, field]) => [name, changeOf(field).optional()]);
  return z.strictObject(Object.fromEntries(fields) as Record<string, z.ZodType>, {
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? `has no setting called ${JSON.stringify(issue.keys[0]?.slice(0, 40))}`
        : "must be a JSON object",
  });
}

export const settingsChangeSchema = (changeOf(settingsSchema) as z.ZodType<SettingsChange>).refine(
  (change) => Object.keys(change).length === 1,
  `The body must hold exactly one of ${Object.keys(settingsSchema.shape).join(", ")}.`,
);

const isGroup = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Merges field by field, so that a field added in a later release takes its default. A list is replaced whole. */
export function withChange<Base>(base: Base, change: unknown): Base {
  if (change === undefined) return base;
  if (!isGroup(base) || !isGroup(change)) return change as Base;
  return Object.fromEntries(Object.entries(base).map(([name, old]) => [name, withChange(old, change[name])])) as Base;
}

function issuesBetweenFields(name: SectionName, settings: Settings): SettingsIssue[] {
  if (name === "exitPreferences") {
    const { slippagePercentage: start, maxSlippagePercentage: cap } = settings.exitPreferences;
    return start > cap ? [{ path: ["slippagePercentage"], message: `must not be above its cap of ${cap}%` }] : [];
  }
  if (name !== "tokenFilters") return [];
  const { launchpad, ...ranges } = settings.tokenFilters;
  return Object.entries(ranges).flatMap(([field, { min, max }]) =>
    min !== null && max !== null && min > max
      ? { path: [field, "min"], message: `must not be above the maximum of ${max}` }
      : [],
  );
}

/** Checks a whole section against every rule, for both the form and the server. Paths start at the field. */
export function issuesOf(name: SectionName, settings: Settings): SettingsIssue[] {
  const finerThanLamports = Object.entries(settings[name]).filter(
    ([field, sol]) => field.endsWith("Sol") && typeof sol === "number" && Number(sol.toFixed(SOL_DECIMALS)) !== sol,
  );
  return [
    ...(settingsSchema.shape[name].safeParse(settings[name]).error?.issues ?? []),
    ...finerThanLamports.map(([field]) => ({ path: [field], message: `must have at most ${SOL_DECIMALS} decimals` })),
    ...issuesBetweenFields(name, settings),
  ];
}
