import type { OrderFilter } from "../../../protocol/trading/history";
import { ORIGINS } from "../../../protocol/trading/origins";
import { walletNameOf } from "../../services/trading/order-text";
import { value } from "../../ui/value";
import { plain } from "../../ui/display/format";

/** The filter as its form holds it. Empty means any. */
export interface Choices {
  status: NonNullable<OrderFilter["status"]> | "";
  side: NonNullable<OrderFilter["side"]> | "";
  origin: NonNullable<OrderFilter["origin"]> | "";
  walletId: string;
  coin: string;
  /** Days in the user's time zone, such as 2026-01-31. Both are included. */
  firstDay: string;
  lastDay: string;
}

export const NO_CHOICES: Choices = {
  status: "",
  side: "",
  origin: "",
  walletId: "",
  coin: "",
  firstDay: "",
  lastDay: "",
};
export const choices$ = value(NO_CHOICES);

/** Goes by the calendar, since a day on which the clocks change is not 24 hours long. */
export function startOfDay(day: string, daysLater = 0): Date {
  const date = new Date(`${day}T12:00`);
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() + daysLater);
}

export function dayOf(date: Date): string {
  return [date.getFullYear(), date.getMonth() + 1, date.getDate()]
    .map((part) => String(part).padStart(2, "0"))
    .join("-");
}

export function filterOf({ firstDay, lastDay, ...rest }: Choices): OrderFilter {
  const from = firstDay && startOfDay(firstDay).toISOString();
  const until = lastDay && startOfDay(lastDay, 1).toISOString();
  return Object.fromEntries(Object.entries({ ...rest, from, until }).filter(([, choice]) => choice !== ""));
}

export function describeChoices({ status, side, origin, walletId, coin, firstDay, lastDay }: Choices): string {
  const days = firstDay === lastDay ? [firstDay] : [firstDay && `from ${firstDay}`, lastDay && `to ${lastDay}`];
  const parts = [status, side && `${side}s`, origin && ORIGINS[origin].name, walletId && walletNameOf({ walletId })];
  return [...parts, plain(coin), ...days].filter(Boolean).join(" · ");
}
