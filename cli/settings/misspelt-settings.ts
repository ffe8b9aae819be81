import { settingNames } from "./all-settings";
import { namesInEnvFile } from "./environment";

const LEAST_LIKENESS = 0.6;

const pairsIn = (name: string): Set<string> => new Set(Array.from(name.slice(1), (_, at) => name.slice(at, at + 2)));

/** The share of their pairs of letters that two names have in common. */
function likeness(a: string, b: string): number {
  const inA = pairsIn(a);
  const inB = pairsIn(b);
  return (2 * [...inA].filter((pair) => inB.has(pair)).length) / (inA.size + inB.size);
}

/** Names that resemble no setting are ignored: they may be another program's, or a key pasted on its own line. */
export function misspeltSettings(names: string[]): string[] {
  const known = settingNames();
  return names.flatMap((name) => {
    const [nearest = ""] = known.toSorted((a, b) => likeness(name, b) - likeness(name, a));
    if (known.includes(name) || likeness(name, nearest) < LEAST_LIKENESS) return [];
    return `${name} is not a setting, and is ignored. Did you mean ${nearest}?`;
  });
}

/** A misspelt cap would otherwise leave the default in force, with nothing said. */
export function warnOfMisspeltSettings(): void {
  for (const warning of misspeltSettings(namesInEnvFile())) console.error(`mintwire: ${warning}`);
}
