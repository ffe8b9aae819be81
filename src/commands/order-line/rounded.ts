import { SOL_DECIMALS, toDecimalText } from "../../../protocol/solana/money";

/** Costs are rounded up and proceeds down, so that "at most" and "minimum" stay true. */
type Way = "up" | "down";

const SOL_DECIMALS_SHOWN = 6;
const TOKEN_DIGITS_SHOWN = 6;

function rounded(amount: bigint, decimals: number, dropped: number, way: Way): string {
  const step = 10n ** BigInt(dropped);
  const down = amount - (((amount % step) + step) % step);
  const shown = way === "up" && down < amount ? down + step : down;
  return toDecimalText(shown, decimals).replace(/\d+/, (whole) => BigInt(whole).toLocaleString("en-US"));
}

export const roundedSol = (lamports: bigint, way: Way): string =>
  `${rounded(lamports, SOL_DECIMALS, SOL_DECIMALS - SOL_DECIMALS_SHOWN, way)} SOL`;

/** Whole tokens are never dropped. */
export function roundedTokens(amount: bigint, decimals: number, way: Way): string {
  const spare = Math.max(0, amount.toString().length - TOKEN_DIGITS_SHOWN);
  return rounded(amount, decimals, Math.min(decimals, spare), way);
}
