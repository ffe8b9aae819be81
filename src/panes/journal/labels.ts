import type { ReplayTrade } from "../../../protocol/research/replay";
import type { Trip } from "../../../protocol/trading/journal";
import type { Grouping } from "../../../protocol/trading/journal-terms";
import { LEVEL_NAMES } from "../../../protocol/trading/levels";
import { ORIGINS } from "../../../protocol/trading/origins";
import { walletNameOf } from "../../services/trading/order-text";
import { age, plain, UNKNOWN } from "../../ui/display/format";
import { durationText } from "../../../protocol/text/duration";
import { type Group, showsPaper } from "./view";

/** What a journal's trip and a replay's trade have in common. */
export type ClosedTrade = Pick<Trip, keyof Trip & keyof ReplayTrade>;

const ENDINGS: Partial<Record<string, string>> = {
  ...Object.fromEntries(Object.entries(ORIGINS).map(([origin, { name }]) => [origin, name])),
  ...LEVEL_NAMES,
  tp: "Take profit",
  moved: "Moved out",
  open: "Still open",
  unsellable: "Unsellable",
};

export const endingName = (ending: string): string => ENDINGS[ending] ?? ending;

/** The server groups by UTC hour. It is named by this browser's clock, as that stands today. */
function hourName(utcHour: string): string {
  const from = new Date().setUTCHours(Number(utcHour), 0);
  const time = (at: number): string => new Date(at).toLocaleTimeString("en-GB", { timeStyle: "short" });
  return `${time(from)}–${time(from + 3_600_000)}`;
}

const GROUP_NAMES: Record<Grouping, (key: string) => string> = {
  author: (handle) => (handle ? `@${plain(handle)}` : "No known post"),
  launchpad: (name) => name || "Unknown launchpad",
  hour: hourName,
  exit: endingName,
  preset: (number) => (number ? `Preset ${number}` : "No preset"),
  rule: (id) => (id ? "Unknown rule" : "No rule"),
  wallet: (walletId) => walletNameOf({ walletId, paper: showsPaper() }),
};

export const groupNameOf = (by: Grouping, { key, ruleLine }: Pick<Group, "key" | "ruleLine">): string =>
  ruleLine ? plain(ruleLine) : GROUP_NAMES[by](key);

export const heldMsOf = ({ openedAt, closedAt }: ClosedTrade): number => Date.parse(closedAt) - Date.parse(openedAt);

export function heldText(trip: ClosedTrade): string {
  const heldMs = heldMsOf(trip);
  return heldMs >= 1_000 && heldMs < 3_600_000 ? durationText(Math.floor(heldMs / 1_000)) : age(heldMs);
}

export function delayText(delayMs: number | null): string {
  if (delayMs === null) return UNKNOWN;
  return delayMs < 60_000 ? `${(Math.max(0, delayMs) / 1_000).toFixed(1)}s` : age(delayMs);
}

export function percentOf({ realisedLamports, investedLamports }: ClosedTrade): number | null {
  return investedLamports === "0" ? null : (100 * Number(realisedLamports)) / Number(investedLamports);
}
