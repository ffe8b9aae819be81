import type { Settings } from "../accounts/settings";
import type { Notice } from "./notice";

const SWITCH_OF = {
  fill: "fills",
  exit: "exits",
  alert: "coins",
  failure: "warnings",
  warning: "warnings",
  recovery: "warnings",
} as const;

export function isWanted(kind: Notice["kind"], channel: "telegram" | "browser", alerts: Settings["alerts"]): boolean {
  return alerts[channel] && alerts[SWITCH_OF[kind]];
}
