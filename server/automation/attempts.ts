import type { z } from "zod";
import { amountTextSchema, NO_TOKENS, type RawTokens, rawTokens } from "../../protocol/solana/money";
import type { OrderStatus } from "../../protocol/trading/order";
import type { OrdersTable } from "../store/schema";

/** One order that an automation has sent. */
export interface Attempt<Plan = unknown> {
  /** Counts from 0, and ends the order's id. */
  number: number;
  status: OrderStatus;
  /** What the automation stored with the order, such as the exit levels that it sells. */
  plan: Plan;
  /** The tokens that a sale left out because the pool could not pay for them. */
  unsold: RawTokens;
  error: string | null;
  code: string | null;
  settledAt: string | null;
}

/** A new id is used only once the last order has settled, so neither a retry nor a restart can double an order. */
export const nextOrderId = (automationId: string, attempts: readonly Attempt[]): string =>
  `${automationId}:${attempts.length}`;

export const isInFlight = (attempts: readonly Attempt[]): boolean => attempts.at(-1)?.status === "pending";

export const unsoldByLastFill = (attempts: readonly Attempt[]): RawTokens =>
  attempts.findLast(({ status }) => status === "filled")?.unsold ?? NO_TOKENS;

/** The attempts that have failed or expired since the last fill, leaving out those numbered below `from`. */
export function failuresIn<Plan>(attempts: readonly Attempt<Plan>[], from = 0): Attempt<Plan>[] {
  const start = Math.max(from, attempts.findLastIndex(({ status }) => status === "filled") + 1);
  return attempts.slice(start).filter(({ status }) => status !== "pending");
}

/** Adds an attempt, or replaces it with its newer status. */
export function withAttempt<Plan>(attempts: readonly Attempt<Plan>[], attempt: Attempt<Plan>): Attempt<Plan>[] {
  return Object.assign(attempts.slice(), { [attempt.number]: attempt });
}

export function attemptFromRow<Plan>(row: OrdersTable, planSchema: z.ZodType<Plan>): Attempt<Plan> {
  let unsold = NO_TOKENS;
  // `unsold` is stored inside the plan. It is taken out, so that two attempts at one sale have equal plans.
  const withoutUnsold = (key: string, value: unknown): unknown => {
    if (key !== "unsold") return value;
    unsold = rawTokens(amountTextSchema.parse(value));
    return undefined;
  };
  const plan = planSchema.parse(row.plan === null ? undefined : JSON.parse(row.plan, withoutUnsold));
  const number = Number(row.trade_id.slice(row.trade_id.lastIndexOf(":") + 1));
  return { number, status: row.status, plan, unsold, error: row.error, code: row.code, settledAt: row.settled_at };
}
