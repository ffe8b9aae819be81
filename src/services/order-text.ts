import { shortAddress } from "../../protocol/address";
import { toDisplayNumber } from "../../protocol/money";
import type { Order } from "../../protocol/order";
import { plain, sol, tokens } from "../ui/format";

export const symbolOf = ({ symbol, mint }: Order): string => plain(symbol || shortAddress(mint));

/** What a filled order moved, or what any other was quoted. Null where a refusal came before the quote. */
export function amountsOf({ side, status, fill, amountIn, expectedOut, decimals }: Order): {
  tokens: number | null;
  lamports: string | null;
} {
  const quoted = side === "buy" ? { raw: expectedOut, lamports: amountIn } : { raw: amountIn, lamports: expectedOut };
  const { raw, lamports } = status === "filled" && fill ? { raw: fill.tokensRaw, lamports: fill.swapLamports } : quoted;
  return { tokens: raw === null || decimals === null ? null : toDisplayNumber(BigInt(raw), decimals), lamports };
}

export function describeFill(order: Order): string {
  const amounts = amountsOf(order);
  return `${order.side === "buy" ? "Bought" : "Sold"} ${tokens(amounts.tokens ?? 0)} ${symbolOf(order)} for ${sol(amounts.lamports)} SOL`;
}
