import { useValue } from "@legendapp/state/react";
import { useInfiniteQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useLayoutEffect, useMemo } from "react";
import { orderMatcher } from "../../../protocol/trading/history";
import { liveOf } from "../../state/live";
import { mergeOrders, recentOrders$ } from "../../state/trading/orders";
import { RowButton } from "../../ui/controls/Button";
import { CursorGrid } from "../../ui/lists/CursorGrid";
import { Empty } from "../../ui/feedback/Empty";
import { Loaded } from "../shared/Loaded";
import { choices$, filterOf } from "./filter";
import { historyList } from "./lists";
import { OrderRow } from "./OrderRow";
import { historyQuery } from "./queries";

/** The next page is fetched when the cursor comes this near the end. */
const ROWS_AHEAD = 10;

/** The pages fetched so far, merged with the orders that the socket has reported since. */
export function History(): ReactNode {
  const choices = useValue(() => choices$.get());
  const recent = useValue(() => recentOrders$.get());
  const filter = useMemo(() => filterOf(choices), [choices]);
  const { data, error, hasNextPage, isFetching, fetchNextPage, refetch } = useInfiniteQuery(historyQuery(filter));
  const orders = useMemo(
    () => mergeOrders(...(data?.pages.map((page) => page.orders) ?? []), recent).filter(orderMatcher(filter)),
    [data, recent, filter],
  );
  useLayoutEffect(() => {
    // Nothing trades from this list, and a new order should never have to wait.
    historyList.release();
    historyList.replace(orders);
  }, [orders]);

  const nearEnd = useValue(() =>
    historyList.ids$
      .get()
      .slice(-ROWS_AHEAD)
      .includes(historyList.cursor$.get() ?? ""),
  );
  useEffect(() => {
    if (nearEnd && hasNextPage && !isFetching && !error) void fetchNextPage();
  }, [nearEnd, hasNextPage, isFetching, error, fetchNextPage]);

  // The socket's orders are worth showing even before the first page has come.
  const live = liveOf({ data: data || orders.length > 0 ? orders : undefined, error });
  const empty =
    Object.keys(filter).length > 0 ? (
      <Empty title="No orders match">Change or clear the filter.</Empty>
    ) : (
      <Empty title="No orders yet">Every order appears here with what it cost, or why it did not fill.</Empty>
    );
  return (
    <Loaded live={live} loading="Loading orders..." failure="Error loading order history" retry={refetch}>
      {({ length }) =>
        length === 0 ? (
          empty
        ) : (
          <>
            <CursorGrid list={historyList} label="Order history" Row={OrderRow} estimatedRowHeight={31} />
            {hasNextPage && (
              <RowButton look="quiet" disabled={isFetching} onClick={() => void fetchNextPage()}>
                {isFetching ? "Loading orders..." : `Load older orders (${length} shown)`}
              </RowButton>
            )}
          </>
        )
      }
    </Loaded>
  );
}
