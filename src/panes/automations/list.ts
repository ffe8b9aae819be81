import { observe } from "@legendapp/state";
import { QueryObserver } from "@tanstack/react-query";
import { type Cancel, together } from "../../../protocol/base/clock";
import { onMessage } from "../../services/socket-messages";
import { queryClient } from "../../services/queries";
import { strategiesQuery } from "../../services/strategies";
import { automation$, strategies$ } from "../../state/trading/automation";
import { CursorList } from "../../ui/lists/cursor-list";
import { recentOrders$ } from "../../state/trading/orders";
import { positions$ } from "../../state/trading/positions";
import { type Row, rowsOf } from "./rows";

/** One cursor runs through every section of the pane. */
export const rowList = new CursorList<Row>((row) => row.id);

export function followAutomations(): Cancel {
  strategies$.set(queryClient.getQueryData(strategiesQuery.queryKey) ?? null);
  return together(
    onMessage("automation", ({ data }) => automation$.set(data)),
    new QueryObserver(queryClient, strategiesQuery).subscribe(({ data }) => strategies$.set(data ?? null)),
    observe(
      () => rowsOf(automation$.get(), positions$.get(), recentOrders$.get(), strategies$.get() ?? []),
      ({ value: rows = [] }) => {
        rowList.replace(rows);
        // No key sends an order straight from this list, and a new warning should never have to wait.
        rowList.release();
      },
    ),
  );
}
