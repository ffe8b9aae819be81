import { shortAddress } from "../../protocol/address";
import { solText, toDecimalText } from "../../protocol/money";
import type { Notice } from "../../protocol/notice";
import type { Order } from "../../protocol/order";

const PLACED_BY: Record<Order["origin"], string | null> = {
  manual: null,
  apiKey: "Placed with an API key",
  exit: "Placed by an exit",
  resting: "Placed by a resting order",
  panic: "Placed by the panic command",
};

function sentences(...parts: (string | null)[]): string {
  return parts.flatMap((part) => (part ? part.replace(/([^.!?])$/, "$1.") : [])).join(" ");
}

/** Exact, with commas between the thousands. */
function grouped(raw: bigint, decimals: number): string {
  return toDecimalText(raw, decimals).replace(/^\d+/, (whole) => BigInt(whole).toLocaleString("en-US"));
}

/** What the inbox says of an order, once its fate is known. */
export function noticeOfOrder(userId: string, order: Order): Notice | undefined {
  const { tradeId, status, side, mint, fill, decimals } = order;
  if (status === "pending") return undefined;
  const symbol = order.symbol || shortAddress(mint);
  const about = { userId, id: `order:${tradeId}`, mint };
  const why = order.reason ?? PLACED_BY[order.origin];

  if (status !== "filled") {
    const fee = fill && `The network fee of ${solText(BigInt(fill.networkFeeLamports))} was spent`;
    const title = `${side === "buy" ? "Buy" : "Sale"} of ${symbol} ${status}`;
    return { ...about, kind: "failure", title, body: sentences(order.error, fee, why) };
  }
  const tokens = fill && decimals !== null ? `${grouped(BigInt(fill.tokensRaw), decimals)} tokens` : null;
  const amounts = fill && `${tokens ?? "Tokens"} for ${solText(BigInt(fill.swapLamports))}`;
  const title = `${side === "buy" ? "Bought" : "Sold"} ${symbol}`;
  return { ...about, kind: "fill", title, body: sentences(amounts, why) };
}
