import type { Level } from "../../../protocol/trading/strategy";
import { hasNoTrigger, isAtMarketCap, LEVEL_NAMES } from "../../../protocol/trading/levels";
import { durationText } from "../../../protocol/text/duration";
import { compact } from "../../ui/display/format";

/** Without trailing zeros, as a person would have typed it. */
export const share = (amount: number): string => `${Number(amount.toFixed(2))}%`;

/** Keeps the digits that tell $30,250 from $30,200, since a trigger waits for exactly this. */
export const marketCapText = (usd: number): string =>
  usd >= 1_000_000 ? `$${compact(usd, 3).replace(/\.?0+(?=\D)/, "")}` : `$${Math.round(usd).toLocaleString("en-US")}`;

export function triggerText({ id, trigger }: Level): string {
  if (hasNoTrigger(id)) return "";
  if (id === "time") return durationText(trigger);
  if (isAtMarketCap(id)) return marketCapText(trigger);
  if (id === "sl_gain" && trigger === 0) return "at entry";
  return `${id === "sl" || id === "trailing" ? "−" : "+"}${share(trigger)}`;
}

export const levelName = (level: Level): string => `${LEVEL_NAMES[level.id]} ${triggerText(level)}`.trim();

/** Follows "Protected" where part of a holding came from outside. */
export const guardedText = (percent: number): string => (percent === 100 ? "" : ` ${percent || "<0.1"}%`);
