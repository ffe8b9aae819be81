import type { Order } from "../../../protocol/trading/order";
import { CursorList } from "../../ui/lists/cursor-list";
import { value } from "../../ui/value";
import type { DayTotal } from "./days";

export const view$ = value<"history" | "daily">("history");
export const historyList = new CursorList<Order>((order) => order.tradeId);
export const dayList = new CursorList<DayTotal>(({ day }) => day);

export const shownList = (): typeof historyList | typeof dayList => (view$.get() === "history" ? historyList : dayList);
