import { KNOWN_MISSES } from "./known-misses";
import { type Result, type Target, whole } from "./result";
import { type Verdict, verdictOf } from "./verdict";

const LABELS: Record<Verdict, string> = {
  reported: "",
  met: "met",
  "now met": "met",
  "known miss": "MISS, known",
  regression: "REGRESSION",
  void: "VOID",
};

function inUnit(figure: number, { unit }: Target) {
  const digits = Math.abs(figure) < 1_000 ? String(Number(figure.toPrecision(3))) : whole(figure);
  return unit === "×" ? `${digits}×` : `${digits} ${unit}`;
}

const limitOf = (target: Target) =>
  "atMost" in target ? `at most ${inUnit(target.atMost, target)}` : `at least ${inUnit(target.atLeast, target)}`;

function noteOn({ target, voidBecause }: Result, verdict: Verdict) {
  if (verdict === "void") return voidBecause || "there is no figure";
  const known = target && KNOWN_MISSES[target.id];
  if (!known) return "";
  if (verdict === "now met") return "listed as a known miss: take it out if this holds";
  return `${known.reason} (bound ${inUnit(known.bound, target)})`;
}

export function describe(result: Result): string {
  const { name, measured, baseline, target, details = [] } = result;
  const verdict = verdictOf(result, KNOWN_MISSES);
  const lines = [
    ["measured", measured],
    ["baseline", baseline],
    ["target", target && `${limitOf(target)}, and it is ${inUnit(target.figure, target)}`],
    ["verdict", [LABELS[verdict], noteOn(result, verdict)].filter(Boolean).join(": ")],
    ...details.map((line) => ["", line]),
  ];
  return [name, ...lines.flatMap(([label = "", text]) => (text ? `    ${label.padEnd(8)}  ${text}` : []))].join("\n");
}

/** A line for each result that was judged. */
export function summarise(results: Result[]): string {
  const rows = results.flatMap((result) => {
    const { name, target } = result;
    const verdict = verdictOf(result, KNOWN_MISSES);
    const figures = target ? [target.id, inUnit(target.figure, target), limitOf(target)] : [name, "", ""];
    return verdict === "reported" ? [] : [[LABELS[verdict], ...figures, noteOn(result, verdict)]];
  });
  const pad = (cell: string, column: number) => cell.padEnd(Math.max(...rows.map((row) => row[column]!.length)));
  return rows.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}
