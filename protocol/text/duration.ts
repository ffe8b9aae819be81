import type { Typed } from "../trading/typed";

const UNITS = [
  { letter: "d", seconds: 86_400, spelt: /^(d|days?)$/ },
  { letter: "h", seconds: 3_600, spelt: /^(h|hrs?|hours?)$/ },
  { letter: "m", seconds: 60, spelt: /^(m|mins?|minutes?)$/ },
  { letter: "s", seconds: 1, spelt: /^(s|secs?|seconds?)$/ },
];
const PART = /(\d+(?:\.\d+|,\d{1,2})?|\.\d+) ?([a-z]+)[ ,]*/g;

/** Whole seconds from "90s", "1h 30m" or "1.5 hours". A bare number is refused, since its unit would be a guess. */
export function readDuration(typed: string): Typed<number> {
  const text = typed.normalize("NFKC").trim().toLowerCase().replace(/\s+/g, " ");
  if (/^\d+([.,]\d+)?$/.test(text)) return { error: `Add a unit, such as ${text}m or ${text}h.` };
  const seconds = [...text.matchAll(PART)].reduce(
    (total, [, amount = "", word = ""]) =>
      total + Number(amount.replace(",", ".")) * (UNITS.find(({ spelt }) => spelt.test(word))?.seconds ?? NaN),
    0,
  );
  if (text.replace(PART, "") !== "" || Number.isNaN(seconds)) return { error: "Write a time such as 30m or 1h 30m." };
  return seconds < 1 ? { error: "It must be at least a second." } : { value: Math.round(seconds) };
}

/** Exact, so that it reads back as the same time. */
export function durationText(seconds: number): string {
  let left = seconds;
  return UNITS.flatMap((unit) => {
    const count = Math.floor(left / unit.seconds);
    left %= unit.seconds;
    return count > 0 ? `${count}${unit.letter}` : [];
  }).join(" ");
}
