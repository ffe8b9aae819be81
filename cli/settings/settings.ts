import { z } from "zod";
import type { Environment } from "./environment";

export const httpUrl = z.url({ protocol: /^https?$/, error: "must be an http or https address" });
export const commaList = z.string().transform((text) => text.split(/[\s,]+/).filter(Boolean));
export const lowerCase = z.string().toLowerCase();

export function wholeNumber(
  least: number,
  most: number,
  range = `must be a whole number from ${least} to ${most}`,
): z.ZodType<number, string> {
  return z.string().regex(/^\d+$/, range).transform(Number).pipe(z.number().min(least, range).max(most, range));
}

export class WrongSettings extends Error {
  /** One sentence for each wrong setting. */
  constructor(readonly problems: string[]) {
    super(problems.join(" "));
  }
}

/** An error names the setting and never repeats its value, which may be a secret. */
export function readSettings<Settings>(schema: z.ZodType<Settings>, environment: Environment): Settings {
  const parsed = schema.safeParse(environment);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) => `${String(path[0])} ${message}.`);
  throw new WrongSettings([...new Set(problems)]);
}
