import type { z } from "zod";
import { NO_TOKENS, rawTokens, type RawTokens } from "../../protocol/solana/money";
import { amountTextSchema } from "../../protocol/solana/schemas";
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

/** Undefined if the plan cannot be read. */
function readPlan<Plan>(
  json: string | null,
  planSchema: z.ZodType<Plan>,
): Pick<Attempt<Plan>, "plan" | "unsold"> | undefined {
  let unsold = NO_TOKENS;
  // `unsold` is stored inside the plan. It is taken out, so that two attempts at one sale have equal plans.
  const withoutUnsold = (key: string, value: unknown): unknown => {
    if (key !== "unsold") return value;
    unsold = rawTokens(amountTextSchema.parse(value));
    return undefined;
  };
  try {
    const plan = planSchema.parse(json === null ? undefined : JSON.parse(json, withoutUnsold));
    return { plan, unsold };
  } catch {
    return undefined;
  }
}

/** An order whose plan cannot be read still counts, as one with no plan, because its id is used up. */
export function attemptFromRow<Plan>(row: OrdersTable, planSchema: z.ZodType<Plan>): Attempt<Plan> {
  const { status, error, code, settled_at: settledAt } = row;
  const read = readPlan(row.plan, planSchema);
  const { plan, unsold } = read ?? { plan: planSchema.parse(undefined), unsold: NO_TOKENS };
  const number = Number(row.trade_id.slice(row.trade_id.lastIndexOf(":") + 1));
  return { number, status, plan, unsold, error, code, settledAt };
}

export const hasReadablePlan = (row: OrdersTable, planSchema: z.ZodType): boolean =>
  readPlan(row.plan, planSchema) !== undefined;
