import { coinLabel } from "../../../protocol/market/coin-label";
import type { AlertCondition, CoinAlert } from "../../../protocol/trading/coin-alert";
import { MINUS, plain } from "../../ui/display/format";
import { marketCapText } from "./level-text";

const EVENTS = { developerSold: "the developer sells", migration: "it migrates", crash: "it crashes" };

export function alertConditionText(condition: AlertCondition): string {
  if (condition.on !== "marketCap") return EVENTS[condition.on];
  const { direction, marketCapUsd, movePercent: move } = condition;
  const by = move === undefined ? "" : ` (${move < 0 ? MINUS : "+"}${Math.abs(move)}%)`;
  return `MC ${direction === "above" ? "rises" : "falls"} to ${marketCapText(marketCapUsd)}${by}`;
}

export const describeAlert = (alert: CoinAlert): string =>
  `${plain(coinLabel(alert))}, when ${alertConditionText(alert.condition)}`;
