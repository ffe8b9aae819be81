import type { LevelView, Protection, RestingOrder } from "../../../protocol/trading/automation";
import { solText } from "../../../protocol/solana/money";
import { symbolOf } from "../../services/trading/order-text";
import { strategyById } from "../../state/trading/automation";
import { marketCapText, share } from "../../state/trading/level-text";
import { age, percent, plain } from "../../ui/display/format";

/** How far off an armed level is. */
export function distanceText({ id, distancePercent, dueAt, reason }: LevelView, now: number): string {
  if (dueAt !== null) return `in ${age(Date.parse(dueAt) - now)}`;
  if (distancePercent !== null) return `${percent(distancePercent)} away`;
  if (reason !== null) return "blind";
  return id === "creator" || id === "post_deleted" ? "watching" : "armed";
}

export function sourceText({ source, strategyId }: Protection): string {
  const name = strategyById(strategyId)?.name;
  if (source === "levels") return "its own levels";
  if (source === "none") return "exits switched off";
  if (name === undefined) return strategyId === null ? "no strategy" : "a strategy";
  return source === "wallet" ? `${plain(name)}, from the wallet` : plain(name);
}

export const isOpen = ({ status }: RestingOrder): boolean => status === "waiting" || status === "sending";

export function restingText(
  order: Pick<RestingOrder, "side" | "amountLamports" | "percent" | "symbol" | "mint">,
): string {
  return order.side === "buy"
    ? `Buy ${solText(BigInt(order.amountLamports ?? 0))} of ${symbolOf(order)}`
    : `Sell ${share(order.percent ?? 0)} of ${symbolOf(order)}`;
}

export function conditionText({ direction, marketCapUsd }: Pick<RestingOrder, "direction" | "marketCapUsd">): string {
  return `MC ${direction === "above" ? "rises" : "falls"} to ${marketCapText(marketCapUsd)}`;
}
