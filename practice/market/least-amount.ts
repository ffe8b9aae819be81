/** How far a trade of this size falls short of its target: 0 or less once it is reached. It may be infinite. */
export type Shortfall = (amount: bigint) => number;

interface Trial {
  amount: bigint;
  shortfall: number;
}

const MOST_ESTIMATES = 12;

/** Where the line through the last two trials meets the target. */
function estimateFrom(trials: Trial[]): number {
  const [a, b] = trials.slice(-2);
  if (!a || !b) return NaN;
  return Number(b.amount) - (b.shortfall * Number(b.amount - a.amount)) / (b.shortfall - a.shortfall);
}

/**
 * The least amount up to `most` that reaches the target, to seven digits. `most` must reach it.
 *
 * Bisection asks about some thirty amounts, and trying one means running a transaction. So the trials are aimed at the
 * estimated answer instead: once they enclose it closely, they settle the remaining questions for nothing.
 */
export function leastAmount(most: bigint, shortfallAt: Shortfall, shortfallAtZero: number, firstGuess: bigint): bigint {
  const trials: Trial[] = [{ amount: 0n, shortfall: shortfallAtZero }];
  let tooLittle = 0n;
  let enough = most;
  let estimates = 0;

  function attempt(amount: bigint): void {
    const shortfall = shortfallAt(amount);
    if (shortfall <= 0) enough = amount;
    else tooLittle = amount;
    if (Number.isFinite(shortfall)) trials.push({ amount, shortfall });
  }

  function reaches(amount: bigint): boolean {
    while (tooLittle < amount && amount < enough) {
      const estimate = estimateFrom(trials);
      // Slightly to the side that is asked about, so that the answer is enclosed from both sides.
      const aim = estimate * (amount < estimate ? 1 - 1e-8 : 1 + 1e-8);
      const usable = aim >= tooLittle + 1n && aim < enough && estimates++ < MOST_ESTIMATES;
      attempt(usable ? BigInt(Math.floor(aim)) : amount);
    }
    return amount >= enough;
  }

  attempt(firstGuess);
  let low = 0n;
  let high = most;
  while (high - low > 1n + high / 10_000_000n) {
    const middle = high > 64n * (low + 1n) ? low + (high - low) / 16n : (low + high) / 2n;
    if (reaches(middle)) high = middle;
    else low = middle;
  }
  return high;
}
