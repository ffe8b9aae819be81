import { coinLabel } from "../../../protocol/market/coin-label";
import { shortAddress } from "../../../protocol/solana/address";
import { toDisplayNumber } from "../../../protocol/solana/money";
import type { Order } from "../../../protocol/trading/order";
import { nameOf, walletById, wallets$ } from "../../state/account";
import { sol, tokens } from "../../state/trading/amount-text";
import { compactUsd, plain, UNKNOWN } from "../../ui/display/format";

export const symbolOf = ({ symbol, mint }: Pick<Order, "symbol" | "mint">): string =>
  plain(symbol || shortAddress(mint));

/** The ticker, and which of its namesakes this is. */
export const coinNameOf = (coin: Pick<Order, "symbol" | "mint" | "namesake">): string => plain(coinLabel(coin));

export function walletNameOf({ walletId, paper }: Pick<Order, "walletId"> & { paper?: boolean }): string {
  if (walletId === null || wallets$.get() === null) return UNKNOWN;
  const wallet = walletById(walletId);
  return wallet ? nameOf(wallet) : paper ? "Paper: deleted or reset" : "Deleted wallet";
}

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
  const moved = `${tokens(amounts.tokens ?? 0)} ${coinNameOf(order)} for ${sol(amounts.lamports)} SOL`;
  const marketCap = order.marketCapUsd === null ? "" : ` at ${compactUsd(order.marketCapUsd)} MC`;
  return `${order.side === "buy" ? "Bought" : "Sold"} ${moved}${marketCap} · ${walletNameOf(order)}`;
}
