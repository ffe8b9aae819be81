import { type Level, LEVEL_NAMES } from "../../../protocol/trading/strategy";
import { durationText } from "../../ui/display/duration";

/** Without trailing zeros, as a person would have typed it. */
export const share = (amount: number): string => `${Number(amount.toFixed(2))}%`;

export function triggerText({ id, trigger }: Level): string {
  if (id === "creator") return "";
  if (id === "time") return durationText(trigger);
  return `${id === "sl" || id === "trailing" ? "−" : "+"}${share(trigger)}`;
}

export const levelName = (level: Level): string => `${LEVEL_NAMES[level.id]} ${triggerText(level)}`.trim();

/** Follows "Protected" where part of a holding came from outside. */
export const guardedText = (percent: number): string => (percent === 100 ? "" : ` ${percent || "<0.1"}%`);
