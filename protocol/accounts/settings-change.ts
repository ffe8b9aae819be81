import { z } from "zod";
import { describeIssues } from "../base/errors";
import { lengthFirst } from "../base/list";
import { SOL_DECIMALS } from "../solana/money";
import { isSameAuthor, listedIn } from "../posts/tiers";
import { type Bounds, type SectionName, type Settings, settingsSchema } from "./settings";

/** Changes some of a list's entries, and leaves the others as they are stored. */
interface ListChange {
  add?: string[];
  remove?: string[];
}

type FieldChange<Value> = Value extends Bounds ? Partial<Bounds> : Value extends string[] ? Value | ListChange : Value;
export type SettingsChange = {
  [Name in SectionName]?: { [Field in keyof Settings[Name]]?: FieldChange<Settings[Name][Field]> };
};

export interface SettingsIssue {
  path: PropertyKey[];
  message: string;
}

/** Above any list's own limit, since repeated entries are dropped before that one applies. */
const MOST_LIST_ENTRIES = 3_000;

const isGroup = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function listOrChangeOf(list: z.ZodArray): z.ZodType {
  const whole = lengthFirst(list, MOST_LIST_ENTRIES);
  return z.union([whole, z.strictObject({ add: whole.optional(), remove: whole.optional() })], {
    error: ({ input, errors }) => describeIssues(errors[isGroup(input) ? 1 : 0] ?? []),
  });
}

/** Any field may be left out, but a misspelt one is refused, since ignoring it would look like a successful save. */
function changeOf(schema: z.ZodType): z.ZodType {
  if (schema instanceof z.ZodArray) return listOrChangeOf(schema);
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

/** Letter case does not count in a handle, and no two real addresses differ by it alone. */
function without(list: readonly string[], unwanted: readonly string[]): string[] {
  const gone = new Set(unwanted.map((entry) => entry.toLowerCase()));
  return list.filter((entry) => !gone.has(entry.toLowerCase()));
}

/** Merges field by field, so that a field added in a later release takes its default. */
export function withChange<Base>(base: Base, change: unknown): Base {
  if (change === undefined) return base;
  if (Array.isArray(base) && isGroup(change)) {
    const { add = [], remove = [] } = change as ListChange;
    const kept = without(base as string[], remove);
    return [...kept, ...without(add, kept)] as Base;
  }
  if (!isGroup(base) || !isGroup(change)) return change as Base;
  return Object.fromEntries(Object.entries(base).map(([name, old]) => [name, withChange(old, change[name])])) as Base;
}

/** The least change that `withChange` needs to turn one into the other. Undefined if they are equal. */
export function changeBetween(before: unknown, after: unknown): unknown {
  if (Array.isArray(before) && Array.isArray(after)) {
    const add = without(after as string[], before as string[]);
    const remove = without(before as string[], after as string[]);
    return add.length + remove.length > 0 ? { add, remove } : undefined;
  }
  if (!isGroup(before) || !isGroup(after)) return before === after ? undefined : after;
  const changes = Object.keys(after).map((name) => [name, changeBetween(before[name], after[name])]);
  const made = changes.filter(([, change]) => change !== undefined);
  return made.length > 0 ? Object.fromEntries(made) : undefined;
}

function authorsInTwoTiers({ feedTriage }: Settings): SettingsIssue[] {
  const listed = listedIn(feedTriage);
  return listed.flatMap((author) => {
    const higher = listed.find((other) => other.tier < author.tier && isSameAuthor(other, author));
    return higher
      ? { path: [`tier${author.tier}`], message: `must not hold @${author.handle}, who is in tier ${higher.tier}` }
      : [];
  });
}

function issuesBetweenFields(name: SectionName, settings: Settings): SettingsIssue[] {
  if (name === "exitPreferences") {
    const { slippagePercentage: start, maxSlippagePercentage: cap } = settings.exitPreferences;
    return start > cap ? [{ path: ["slippagePercentage"], message: `must not be above its cap of ${cap}%` }] : [];
  }
  if (name === "feedTriage") return authorsInTwoTiers(settings);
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
