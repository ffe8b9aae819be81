import { statSync } from "node:fs";
import { readTextFile } from "../data/text-files";
import { parseEnvFile } from "./env-file";

export type Environment = Partial<Record<string, string>>;

/** Notepad adds the ".txt" unasked, and Explorer hides it. */
const FILE_NAMES = [".env", ".env.txt"];

/** A folder called .env is a Python environment. */
const findEnvFile = (): string | undefined =>
  FILE_NAMES.find((name) => statSync(name, { throwIfNoEntry: false })?.isDirectory() === false);

export function namesInEnvFile(): string[] {
  const path = findEnvFile();
  return path === undefined ? [] : Object.keys(parseEnvFile(readTextFile(path)).settings);
}

function readEnvFile(): Record<string, string> {
  const path = findEnvFile();
  if (path === undefined) return {};
  const { settings, unread } = parseEnvFile(readTextFile(path));
  // The line itself may be a secret.
  if (unread.length > 0)
    console.error(`mintwire: skipped line ${unread.join(", ")} of ${path}: write NAME=value, and close any quote.`);
  return settings;
}

/** The process's variables over those of `.env`. A blank value counts as unset. */
export function readEnvironment(): Environment {
  const entries = [...Object.entries(readEnvFile()), ...Object.entries(process.env)] as [string, string][];
  return Object.fromEntries(
    entries.map(([name, value]) => [name, value.trim()] as const).filter(([, value]) => value !== ""),
  );
}
