export { plain } from "../../../protocol/base/plain-text";

export const UNKNOWN = "–";
export const MINUS = "−";
const SUFFIXES = ["", "k", "m", "b", "t"];

/** 1,234 is "1.2k". The suffix is chosen after rounding, so 999,990 is "1.0m" and never "1000.0k". */
export function compact(value: number, decimals = 1): string {
  if (Math.round(Math.abs(value)) < 1_000) return String(Math.round(value));
  const scaled = (step: number): string => (value / 1_000 ** step).toFixed(decimals);
  const step = SUFFIXES.findIndex((_, at) => at > 0 && Math.abs(Number(scaled(at))) < 1_000);
  return step < 0 ? value.toExponential(decimals) : `${scaled(step)}${SUFFIXES[step] ?? ""}`;
}

export const compactUsd = (value: number | null): string => (value === null ? UNKNOWN : `$${compact(value)}`);

/** Cached by number of decimals. `toLocaleString` would build a formatter for every figure on every tick. */
const formats: Intl.NumberFormat[] = [];

/** The size of a number, without its sign. */
export function fixed(value: number, decimals: number): string {
  formats[decimals] ??= new Intl.NumberFormat("en-US", {
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
  });
  return formats[decimals].format(Math.abs(value));
}

const signOf = (value: number): string => (value < 0 ? MINUS : "+");

export const usd = (value: number | null): string =>
  value === null ? UNKNOWN : `${value < 0 ? MINUS : ""}$${fixed(value, 2)}`;
export const signedUsd = (value: number | null): string =>
  value === null ? UNKNOWN : `${signOf(value)}$${fixed(value, 2)}`;
export const percent = (value: number | null, decimals = 1): string =>
  value === null ? UNKNOWN : `${fixed(value, decimals)}%`;
export const signedPercent = (value: number | null): string =>
  value === null ? UNKNOWN : `${signOf(value)}${fixed(value, 2)}%`;

export function age(elapsedMs: number): string {
  const seconds = Math.max(0, Math.floor(elapsedMs / 1_000));
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(seconds / 3_600);
  const days = Math.floor(seconds / 86_400);
  if (minutes === 0) return `${seconds}s`;
  if (hours === 0) return `${minutes}m`;
  return days === 0 ? `${hours}h ${minutes % 60}m` : `${days}d ${hours % 24}h`;
}

export const clockTime = (iso: string): string => new Date(iso).toLocaleTimeString("en-GB");
export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function toneOf(change: number | bigint | null): "gain" | "loss" | "plain" {
  return change === null ? "plain" : change >= 0 ? "gain" : "loss";
}
