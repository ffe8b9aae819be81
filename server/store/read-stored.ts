import type { z } from "zod";

/** Undefined if the text is not JSON of that shape. */
export function readStored<Value>(schema: z.ZodType<Value>, json: string): Value | undefined {
  try {
    return schema.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}
