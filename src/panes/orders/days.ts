import type { Day } from "../../../protocol/trading/history";
import { dayOf, startOfDay } from "./filter";

export interface DayTotal extends Day {
  /** Everything realised up to the end of this day. */
  totalLamports: string;
}

const FEWEST_PLOTTED = 7;
const MOST_PLOTTED = 90;

export function withTotals(days: readonly Day[]): DayTotal[] {
  let total = 0n;
  return days.map((day) => ({ ...day, totalLamports: (total += BigInt(day.realisedLamports)).toString() }));
}

/** Every calendar day up to `lastDay`, the quiet ones too, so that the plot's time runs evenly. */
export function plottedDays(days: readonly DayTotal[], lastDay: string): DayTotal[] {
  const firstDay = days[0]?.day ?? lastDay;
  return Array.from({ length: MOST_PLOTTED }, (_, index) => dayOf(startOfDay(lastDay, index + 1 - MOST_PLOTTED)))
    .filter((day, index) => day >= firstDay || index >= MOST_PLOTTED - FEWEST_PLOTTED)
    .map((day) => {
      const latest = days.findLast((candidate) => candidate.day <= day);
      const quiet = { day, realisedLamports: "0", feesOnlyLamports: "0", trades: 0 };
      return latest?.day === day ? latest : { ...quiet, totalLamports: latest?.totalLamports ?? "0" };
    });
}

export function dayName(day: string): string {
  const date = startOfDay(day);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "2-digit";
  return date.toLocaleDateString("en-GB", { day: "numeric", month: "short", year });
}
