import type { RestingRequest } from "../../../../protocol/trading/automation";
import type { Side } from "../../../../protocol/trading/order";
import { orBlank, readPercent, readQuantity, readSol, type Typed } from "../../../../protocol/trading/typed";
import { readDuration } from "../../../../protocol/text/duration";

const MOST_SECONDS = 30 * 24 * 3_600;

export type RestingTexts = Record<"sol" | "percent" | "marketCap" | "expiry" | "slippage", string>;

function within<Value>(typed: Typed<Value>, fits: (value: Value) => boolean, error: string): Typed<Value> {
  return typed.value === undefined || fits(typed.value) ? typed : { error };
}

/** The request, if every field that this side needs is good, and otherwise what is wrong with each. */
export function readResting(
  side: Side,
  texts: RestingTexts,
  {
    postId,
    ...bound
  }: Pick<RestingRequest & { side: "buy" }, "id" | "tokenAddress" | "walletId" | "preset" | "postId">,
): { request: RestingRequest | undefined; errors: Partial<RestingTexts> } {
  const sol = within(readSol(texts.sol), (amount) => amount > 0n, "It must be above 0.");
  const percent = within(readPercent(texts.percent), (n) => n >= 0.01 && n <= 100, "It must be from 0.01 to 100.");
  const marketCap = within(readQuantity(texts.marketCap), (usd) => usd > 0, "It must be above 0.");
  const expiry = within(readDuration(texts.expiry), (time) => time <= MOST_SECONDS, "It must be at most 30 days.");
  const slippage = within(orBlank(readPercent)(texts.slippage), (n) => (n ?? 0) <= 100, "It must be at most 100.");
  const errors = {
    ...(side === "buy" ? { sol: sol.error } : { percent: percent.error }),
    marketCap: marketCap.error,
    expiry: expiry.error,
    slippage: slippage.error,
  };
  if (Object.values(errors).some(Boolean)) return { request: undefined, errors };
  const request = {
    ...bound,
    ...(side === "buy" ? { side, amountLamports: String(sol.value), postId } : { side, amount: Number(percent.value) }),
    marketCapUsd: Number(marketCap.value),
    expiresInSeconds: expiry.value,
    slippagePercentage: slippage.value ?? undefined,
  };
  return { request, errors };
}
