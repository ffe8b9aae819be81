import { existsSync, readFileSync } from "node:fs";
import { parseEnv } from "node:util";
import { decodeText } from "./text-files";

export type Environment = Partial<Record<string, string>>;

/** The process's variables over those of `.env`. A blank value counts as unset. */
export function readEnvironment(): Environment {
  const fromFile = existsSync(".env") ? parseEnv(decodeText(readFileSync(".env"))) : {};
  const entries = [...Object.entries(fromFile), ...Object.entries(process.env)] as [string, string][];
  return Object.fromEntries(
    entries.map(([name, value]) => [name, value.trim()] as const).filter(([, value]) => value !== ""),
  );
}
