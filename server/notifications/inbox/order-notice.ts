import type { Notice } from "../../../protocol/notifications/notice";
import { coinLabel } from "../../../protocol/market/coin-label";
import { solText, toDisplayNumber, toSol } from "../../../protocol/solana/money";
import { compact, tokens } from "../../../protocol/text/figures";
import type { Order } from "../../../protocol/trading/order";

const PLACED_BY: Record<Order["origin"], string | null> = {
  manual: null,
  apiKey: "Placed with an API key",
  exit: "Placed by an exit",
  resting: "Placed by a resting order",
  panic: "Placed by the panic command",
  rule: "Placed by a rule",
};

function sentences(...parts: (string | null)[]): string {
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
  const why = order.reason ?? PLACED_BY[order.origin];

  const wallet = walletName ? `Wallet: ${walletName}` : null;
  const automated = order.origin !== "manual" && order.origin !== "apiKey";
  const resting = order.origin === "resting";
  const byRule = order.origin === "rule";

  if (status !== "filled") {
    const fee = fill && `The network fee of ${solText(BigInt(fill.networkFeeLamports))} was spent`;
    const body = sentences(order.error, fee, why, automated && !byRule ? "It stays armed" : null, wallet);
    if (automated)
      return {
        ...about,
        kind: "warning",
        title: `${byRule ? "A rule's order" : resting ? "Resting order" : "Exit"} did not fill: ${symbol}`,
        body,
      };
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
  const title = `${byRule ? `A rule ${verb.toLowerCase()}` : resting ? "Resting order filled" : "Exit fired"}: ${symbol}`;
  return { ...about, kind: "exit", title, body: sentences(why, amounts && `${verb} ${amounts}`, order.error) };
}
