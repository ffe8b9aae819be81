import { messageOf } from "../../../protocol/base/errors";
import { walletNameOf } from "../../services/trading/order-text";
import { instanceQuery, queryClient } from "../../services/queries";
import { counted } from "../../ui/display/format";
import { saveFile } from "../../ui/save-file";
import { toast } from "../../ui/toasts/toast";
import { choices$, dayOf, filterOf } from "./filter";

const id = "export-orders";

/** Saves every order that passes the filter, not only those that have been loaded. */
export async function exportOrders(): Promise<void> {
  toast.loading("Exporting orders...", { id, description: null });
  try {
    const { everyOrder } = await import("./queries");
    const orders = await everyOrder(filterOf(choices$.peek()));
    if (orders.length === 0) return toast.info("There are no orders to export", { id });
    const { mode } = await queryClient.query({ ...instanceQuery, staleTime: "static" });
    const { ordersCsv } = await import("./csv");
    const name = `mintwire-${mode}-orders-${dayOf(new Date())}.csv`;
    saveFile(name, "text/csv", ordersCsv(orders, walletNameOf));
    toast.success(`Exported ${counted(orders.length, "order")}`, { id, description: name });
  } catch (error) {
    toast.error("Error exporting orders", { id, description: messageOf(error) });
  }
}
