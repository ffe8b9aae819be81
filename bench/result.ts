/** A figure and its limit. The id names it in the summary and in the table of known misses, so it must not change. */
export type Target = { id: string; figure: number; unit: string } & ({ atMost: number } | { atLeast: number });

export interface Result {
  name: string;
  measured: string;
  baseline?: string;
  /** A figure without one is only reported. */
  target?: Target;
  /** Says why the figure cannot be trusted, as when the load fell short. It fails the run, whatever the figure. */
  voidBecause?: string | false;
  /** Lines that say what the figure is made of. */
  details?: string[];
}

export function percentile(samples: readonly number[], share: number) {
  const sorted = samples.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.ceil(share * sorted.length) - 1)] ?? NaN;
}

export const ms = (value: number) => `${value.toFixed(value < 1 ? 3 : value < 100 ? 2 : 0)} ms`;
export const whole = (figure: number) => Math.round(figure).toLocaleString("en-US");

/** The median and one high percentile of some times. */
export const spread = (times: readonly number[], high: 95 | 99) =>
  `p50 ${ms(percentile(times, 0.5))}, p${high} ${ms(percentile(times, high / 100))}`;
