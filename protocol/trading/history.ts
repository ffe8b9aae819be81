import { z } from "zod";
import { foldTicker } from "../text/fold";
import { addressesIn } from "../text/addresses";
import { signedAmountTextSchema } from "../solana/schemas";
import { type Order, orderSchema } from "./order";

export const MOST_ORDERS_PER_PAGE = 1_000;

const instant = z.iso
  .datetime({ offset: true, error: "must be a time such as 2026-01-31T00:00:00Z" })
  .transform((text) => new Date(text).toISOString());

const orderFilterSchema = z.object({
  status: orderSchema.shape.status.optional(),
  side: orderSchema.shape.side.optional(),
  origin: orderSchema.shape.origin.optional(),
  walletId: z.string().max(64).optional(),
  /** Part of a symbol, or a mint, alone or inside a link. */
  coin: z.string().trim().max(500).optional(),
  from: instant.optional(),
  /** The first moment that is left out. */
  until: instant.optional(),
});
export type OrderFilter = z.infer<typeof orderFilterSchema>;

const PAGE_RANGE = `must be a whole number from 1 to ${MOST_ORDERS_PER_PAGE}`;

export const historyQuerySchema = orderFilterSchema
  .extend({
    /** The `next` of the page before. */
    after: z
      .string()
      .regex(/^[\d-]{10}T[\d:.]{12}Z.+$/, "must be the next of an earlier page")
      .optional(),
    limit: z.coerce
      .number(PAGE_RANGE)
      .int(PAGE_RANGE)
      .min(1, PAGE_RANGE)
      .max(MOST_ORDERS_PER_PAGE, PAGE_RANGE)
      .default(200),
  })
  .refine(({ from, until }) => !from || !until || from < until, { path: ["until"], error: "must be later than from" });
export type HistoryQuery = z.infer<typeof historyQuerySchema>;

export const historyPageSchema = z.object({ orders: z.array(orderSchema), next: z.string().nullable() });
export type HistoryPage = z.infer<typeof historyPageSchema>;

export function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone }));
  } catch {
    return false;
  }
}

const OFFSET_RANGE = "must be a whole number of minutes from -1440 to 1440";

export const dailyQuerySchema = z
  .object({
    timeZone: z.string().default("UTC"),
    /** East of Greenwich is positive. It is used only if the time zone is not known. */
    utcOffsetMinutes: z.coerce
      .number(OFFSET_RANGE)
      .int(OFFSET_RANGE)
      .min(-1_440, OFFSET_RANGE)
      .max(1_440, OFFSET_RANGE)
      .optional(),
    walletId: z.string().max(64).optional(),
    /** Paper wallets in place of real ones. It is not needed beside `walletId`. */
    paper: z.stringbool("must be true or false").optional(),
  })
  .refine(({ timeZone, utcOffsetMinutes }) => utcOffsetMinutes !== undefined || isTimeZone(timeZone), {
    path: ["timeZone"],
    error: "must be a time zone such as Europe/Paris",
  });
export type DailyQuery = z.infer<typeof dailyQuerySchema>;

const daySchema = z.object({
  /** Such as 2026-01-31. */
  day: z.string(),
  realisedLamports: signedAmountTextSchema,
  /** The part of it that is the fees of failed orders and of rent recovery. */
  feesOnlyLamports: signedAmountTextSchema,
  trades: z.number(),
});
export type Day = z.infer<typeof daySchema>;

export const dailyPnlSchema = z.object({
  /** Oldest first, without the days on which nothing happened. They add up to the wallets' realised totals. */
  days: z.array(daySchema),
  /** What deleted wallets realised, which is no part of the days. */
  deletedWalletsLamports: signedAmountTextSchema,
});
export type DailyPnl = z.infer<typeof dailyPnlSchema>;

export function coinMatcher(typed: string): (coin: Pick<Order, "mint" | "symbol">) => boolean {
  const mints = addressesIn(typed);
  const part = foldTicker(typed);
  return ({ mint, symbol }) => (mints.length > 0 ? mints.includes(mint) : foldTicker(symbol ?? "").includes(part));
}

/** The same filter as the server's query, for orders that arrive on the socket afterwards. */
export function orderMatcher({ coin = "", from, until, ...exact }: OrderFilter): (order: Order) => boolean {
  const matchesCoin = coinMatcher(coin);
  return (order) =>
    (["status", "side", "origin", "walletId"] as const).every((key) => !exact[key] || exact[key] === order[key]) &&
    (!from || order.createdAt >= from) &&
    (!until || order.createdAt < until) &&
    matchesCoin(order);
}
