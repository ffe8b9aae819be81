export type Lamports = bigint & { readonly unit: "lamports" };
/** A token amount in the mint's smallest unit. */
export type RawTokens = bigint & { readonly unit: "rawTokens" };
/** Hundredths of a percent. */
export type Bps = bigint & { readonly unit: "bps" };

const U64_LIMIT = 2n ** 64n;

/** The chain's amounts have 64 bits. Ours may also be negative, since a loss or a refund is an amount too. */
export const fitsAmount = (value: bigint): boolean => value < U64_LIMIT && value > -U64_LIMIT;

function checked(value: bigint | string | number, unit: string): bigint {
  // BigInt alone would read "" as 0 and "0x10" as 16.
  const amount = typeof value === "bigint" || /^-?\d+$/.test(String(value)) ? BigInt(value) : undefined;
  if (amount !== undefined && fitsAmount(amount)) return amount;
  throw new RangeError(`A number of ${unit} must be whole and below 2^64.`);
}

export const lamports = (value: bigint | string): Lamports => checked(value, "lamports") as Lamports;
export const rawTokens = (value: bigint | string): RawTokens => checked(value, "tokens") as RawTokens;
export const bps = (value: bigint | number): Bps => checked(value, "basis points") as Bps;

export const SOL_DECIMALS = 9;
export const WHOLE_BPS = bps(10_000);
export const NO_LAMPORTS = lamports(0n);
export const NO_TOKENS = rawTokens(0n);

export const smaller = <Amount extends bigint>(a: Amount, b: Amount): Amount => (a < b ? a : b);
export const larger = <Amount extends bigint>(a: Amount, b: Amount): Amount => (a > b ? a : b);
export const sum = (amounts: readonly bigint[]): bigint => amounts.reduce((total, amount) => total + amount, 0n);

export function divideUp(dividend: bigint, divisor: bigint): bigint {
  return (dividend + divisor - 1n) / divisor;
}

/** Rounds down, so a share never exceeds what is there. */
export function shareOf<Amount extends bigint>(amount: Amount, share: Bps): Amount {
  return ((amount * share) / WHOLE_BPS) as Amount;
}

export function lessSlippage(amount: bigint, slippage: Bps): bigint {
  return shareOf(amount, bps(WHOLE_BPS - slippage));
}

export function percentToBps(percent: number): Bps {
  return bps(Math.round(percent * 100));
}

/** Goes through the decimal digits, because 1.005 × 1e9 is not a whole number in floating point. */
export function solToLamports(sol: number): Lamports {
  return lamports(sol.toFixed(SOL_DECIMALS).replace(".", ""));
}

/** The exact decimal form, without trailing zeros. */
export function toDecimalText(amount: bigint, decimals: number): string {
  const digits = (amount < 0n ? -amount : amount).toString().padStart(decimals + 1, "0");
  const whole = digits.slice(0, digits.length - decimals);
  const fraction = digits.slice(digits.length - decimals).replace(/0+$/, "");
  return `${amount < 0n ? "-" : ""}${whole}${fraction ? `.${fraction}` : ""}`;
}

/** For display only. */
export function toDisplayNumber(amount: bigint, decimals: number): number {
  return Number(amount) / 10 ** decimals;
}

export const toSol = (amount: bigint): number => toDisplayNumber(amount, SOL_DECIMALS);
export const solText = (amount: bigint): string => `${toDecimalText(amount, SOL_DECIMALS)} SOL`;

export const wholeDollars = (usd: number): string => `$${Math.round(usd).toLocaleString("en-US")}`;
