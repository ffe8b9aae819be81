import { infiniteQueryOptions, queryOptions } from "@tanstack/react-query";
import {
  type DailyPnl,
  type HistoryPage,
  MOST_ORDERS_PER_PAGE,
  type OrderFilter,
} from "../../../protocol/trading/history";
import type { Order } from "../../../protocol/trading/order";
import { api } from "../../services/api";

function pageOf(filter: OrderFilter, after: string | null, limit: number): Promise<HistoryPage> {
  const query = new URLSearchParams({ ...filter, ...(after === null ? {} : { after }), limit: String(limit) });
  return api<HistoryPage>(`/history/orders?${query.toString()}`, { failure: "Failed to fetch orders" });
}

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the library's option types are inferred
export const historyQuery = (filter: OrderFilter) =>
  infiniteQueryOptions({
    queryKey: ["history", "orders", filter],
    queryFn: ({ pageParam }) => pageOf(filter, pageParam, 200),
    initialPageParam: null as string | null,
    getNextPageParam: (page) => page.next,
  });

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the library's option types are inferred
export const dailyQuery = (walletId: string, paper: boolean) =>
  queryOptions({
    queryKey: ["history", "daily", walletId, paper],
    queryFn() {
      // The browser may name no zone, or one that the server does not know. The offset then stands in for it.
      const { timeZone = "" } = new Intl.DateTimeFormat("en-US").resolvedOptions() as { timeZone?: string };
      const utcOffsetMinutes = String(-Math.round(new Date().getTimezoneOffset()));
      const query = new URLSearchParams({
        timeZone,
        utcOffsetMinutes,
        ...(walletId ? { walletId } : { paper: String(paper) }),
      });
      return api<DailyPnl>(`/history/daily?${query.toString()}`, { failure: "Failed to fetch the daily P&L" });
    },
  });

export async function everyOrder(filter: OrderFilter): Promise<Order[]> {
  const orders: Order[] = [];
  let after: string | null = null;
  do {
    const page: HistoryPage = await pageOf(filter, after, MOST_ORDERS_PER_PAGE);
    orders.push(...page.orders);
    after = page.next;
  } while (after !== null);
  return orders;
}
