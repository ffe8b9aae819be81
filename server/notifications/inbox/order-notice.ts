import type { Notice } from "../../../protocol/notifications/notice";
import { coinLabel } from "../../../protocol/market/coin-label";
import { solText, toDisplayNumber, toSol } from "../../../protocol/solana/money";
import { compact, tokens } from "../../../protocol/text/figures";
import type { Order } from "../../../protocol/trading/order";
import { ORIGINS } from "../../../protocol/trading/origins";

function sentences(...parts: (string | null | undefined)[]): string {
  return parts.flatMap((part) => (part ? part.replace(/([^.!?])$/, "$1.") : [])).join(" ");
}

/** Rounded as the terminal rounds them. The order itself has the exact amounts. */
function amountsText({ fill, decimals, marketCapUsd }: Order, walletName?: string): string | null {
  if (!fill) return null;
  const count = decimals === null ? "" : `${tokens(toDisplayNumber(BigInt(fill.tokensRaw), decimals))} `;
  const cap = marketCapUsd === null ? "" : ` at $${compact(marketCapUsd)} MC`;
  return `${count}tokens for ${toSol(BigInt(fill.swapLamports)).toFixed(4)} SOL${cap}${walletName ? ` in ${walletName}` : ""}`;
}

/** What the inbox says of an order, once its fate is known. */
export function noticeOfOrder(userId: string, order: Order, walletName?: string): Notice | undefined {
  const { tradeId, status, side, mint, fill } = order;
  if (status === "pending") return undefined;
  const symbol = coinLabel(order);
  const about = { userId, id: `order:${tradeId}`, mint };
  const { placedBy, automated } = ORIGINS[order.origin];
  const why = order.reason ?? placedBy;

  if (status !== "filled") {
    const fee = fill && `The network fee of ${solText(BigInt(fill.networkFeeLamports))} was spent`;
    const wallet = walletName ? `Wallet: ${walletName}` : null;
    const body = sentences(order.error, fee, why, automated?.staysArmed ? "It stays armed" : null, wallet);
    if (automated) return { ...about, kind: "warning", title: `${automated.unfilled}: ${symbol}`, body };
    return { ...about, kind: "failure", title: `${side === "buy" ? "Buy" : "Sale"} of ${symbol} ${status}`, body };
  }
  const verb = side === "buy" ? "Bought" : "Sold";
  const amounts = amountsText(order, walletName);
  const read = order.origin === "manual" && order.error === null;
  if (!automated)
    return {
      ...about,
      read,
      kind: "fill",
      title: `${verb} ${symbol}`,
      body: sentences(amounts, why, order.error),
    };
  const title = `${automated[side]}: ${symbol}`;
  return { ...about, kind: "exit", title, body: sentences(why, amounts && `${verb} ${amounts}`, order.error) };
}
