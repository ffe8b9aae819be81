import { compact } from "../../../protocol/text/figures";

export { compact };
export { plain } from "../../../protocol/base/plain-text";

export const UNKNOWN = "–";
export const MINUS = "−";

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

/** In its largest unit alone. */
export const shortAge = (elapsedMs: number): string => age(elapsedMs).replace(/ .*/, "");

export const clockTime = (iso: string): string => new Date(iso).toLocaleTimeString("en-GB");
export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function toneOf(change: number | bigint | null): "gain" | "loss" | "plain" {
  return change === null ? "plain" : change >= 0 ? "gain" : "loss";
}
