import { z } from "zod";
import { type Cancel, together } from "../../../protocol/base/clock";
import { isTakeProfit } from "../../../protocol/trading/levels";
import { dueLevelSchema } from "../../automation/exits/exit-state";
import type { Basics } from "../../base/basics";
import { attempt } from "../../base/log";
import { isSwap, type OrderStore, type StoredOrder, toOrder } from "../../execution/order-store";
import type { Outbox } from "../../execution/outbox";
import type { Database } from "../../store/database";
import { isoTime } from "../../store/database";
import { readStored } from "../../store/read-stored";
import type { Wallets } from "../../wallets/wallets";
import { noticeOfOrder } from "./order-notice";

/** Far longer than a message takes to follow its order into the store. */
const OVERLAP_MS = 60_000;
/** Keeps a message's write apart from its fill's and from other messages', so that a new order waits for one at most. */
const APART_MS = 10;
/** Beyond this, several are told at once, so that a flood of orders cannot keep a stop's message back for long. */
const LONG_BACKLOG = 100;
const MOST_RETOLD = 200;

function isFilledStop({ origin, status, plan }: StoredOrder): boolean {
  if (origin !== "exit" || status !== "filled") return false;
  return readStored(z.array(dueLevelSchema), plan ?? "[]")?.some(({ id }) => !isTakeProfit(id)) ?? false;
}

/** One notice for each settled order. */
export class OrderNotifier {
  constructor(
    private readonly parts: Pick<Basics, "notices" | "clock" | "log"> & {
      db: Database;
      outbox: Outbox;
      orders: OrderStore;
      wallets: Wallets;
    },
  ) {}

  start(): Cancel {
    void attempt(this.parts.log, "tell of earlier orders", this.retell());
    const { outbox, clock } = this.parts;
    const untold: StoredOrder[] = [];
    let cancel: Cancel | undefined;
    const tellNext = (): void => {
      const due = untold.splice(0, Math.ceil(untold.length / LONG_BACKLOG));
      cancel = untold.length > 0 ? clock.after(APART_MS, tellNext) : undefined;
      for (const order of due) this.tell(order);
    };
    const tellSoon = (order: StoredOrder): void => {
      if (order.status === "pending" || !isSwap(order)) return;
      untold.push(order);
      cancel ??= clock.after(APART_MS, tellNext);
    };
    return together(outbox.updated.listen(tellSoon), () => cancel?.());
  }

  private tell(order: StoredOrder): void {
    const walletName = this.parts.wallets.get(order.wallet_id ?? "")?.name;
    const notice = isSwap(order) ? noticeOfOrder(order.user_id, toOrder(order), walletName) : undefined;
    if (notice) this.parts.notices.emit({ ...notice, walletId: order.wallet_id, isStop: isFilledStop(order) });
  }

  /** Files any message that a crash lost after its order settled. Messages that exist are not filed twice. */
  private async retell(): Promise<void> {
    const { db, orders } = this.parts;
    const newest = db.selectFrom("messages").select(({ fn }) => fn.max<string | null>("created_at").as("at"));
    const { at } = await newest.executeTakeFirstOrThrow();
    const since = isoTime(at ? Date.parse(at) - OVERLAP_MS : 0);
    const settled = db.selectFrom("orders").selectAll().where("settled_at", ">=", since);
    const latest = await settled.orderBy("settled_at", "desc").limit(MOST_RETOLD).execute();
    for (const order of await orders.withFills(latest.reverse())) this.tell(order);
  }
}
