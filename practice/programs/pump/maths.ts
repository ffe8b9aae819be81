// pump's terms and sums. They need no SDK, so the simulated history can use them without loading one.
import { divideUp, sum } from "../../../protocol/solana/money";

export const OPENING_CURVE = {
  virtualQuote: 30_000_000_000n,
  virtualTokens: 1_073_000_000_000_000n,
  realTokens: 793_100_000_000_000n,
};
export const SUPPLY = 1_000_000_000_000_000n;
export const MIGRATION_FEE = 15_000_001n;

/** In basis points. */
export type Rates = [lp: bigint, protocol: bigint, creator: bigint];
export const CURVE_RATES: Rates = [0n, 95n, 30n];

/** Mainnet's pool tiers in September 2026: market cap in SOL, then the creator's fee in basis points. */
// prettier-ignore
const CREATOR_TIERS: [number, number][] = [
  [420, 95], [1_470, 90], [2_460, 85], [3_440, 80], [4_420, 75], [9_820, 70], [14_740, 65], [19_650, 60],
  [24_560, 55], [29_470, 50], [34_380, 45], [39_300, 40], [44_210, 35], [49_120, 30], [54_030, 28], [58_940, 25],
  [63_860, 23], [68_770, 20], [73_681, 18], [78_590, 15], [83_500, 13], [88_400, 10], [93_330, 8], [98_240, 5],
];

export const POOL_TIERS: { marketCap: bigint; rates: Rates }[] = [
  { marketCap: 0n, rates: [2n, 93n, 30n] },
  ...CREATOR_TIERS.map(([sol, creator]) => ({
    marketCap: BigInt(sol) * 1_000_000_000n,
    rates: [20n, 5n, BigInt(creator)] satisfies Rates,
  })),
];

export const feeOn = (amount: bigint, rate: bigint): bigint => divideUp(amount * rate, 10_000n);

/** What is left to swap once the fees come out of a budget, by the formula in the IDL's `buy_exact_sol_in`. */
export function netOfFees(budget: bigint, rates: bigint[]): bigint {
  const net = (budget * 10_000n) / (10_000n + sum(rates));
  const excess = net + sum(rates.map((rate) => feeOn(net, rate))) - budget;
  return excess > 0n ? net - excess : net;
}

/** What a constant product gives for an amount, before fees. */
export const amountOut = (paid: bigint, reserveIn: bigint, reserveOut: bigint): bigint =>
  (paid * reserveOut) / (reserveIn + paid);

/** What it asks for an amount, before fees. */
export const amountIn = (wanted: bigint, reserveIn: bigint, reserveOut: bigint): bigint =>
  (wanted * reserveIn) / (reserveOut - wanted) + 1n;
