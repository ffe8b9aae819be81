const SUFFIXES = ["", "k", "m", "b", "t"];

/** 1,234 is "1.2k". The suffix is chosen after rounding, so 999,990 is "1.0m" and never "1000.0k". */
export function compact(value: number, decimals = 1): string {
  if (Math.round(Math.abs(value)) < 1_000) return String(Math.round(value));
  const scaled = (step: number): string => (value / 1_000 ** step).toFixed(decimals);
  const step = SUFFIXES.findIndex((_, at) => at > 0 && Math.abs(Number(scaled(at))) < 1_000);
  return step < 0 ? value.toExponential(decimals) : `${scaled(step)}${SUFFIXES[step] ?? ""}`;
}

export function tokens(amount: number): string {
  if (amount >= 10_000) return compact(amount, 2);
  return amount.toLocaleString("en-US", amount < 1 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 2 });
}
