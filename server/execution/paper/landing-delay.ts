import type { Cancel } from "../../../protocol/base/clock";
import type { Database } from "../../store/database";
import type { OrdersTable } from "../../store/schema";
import { isOnChain, isSwap } from "../order-store";
import type { Outbox } from "../outbox";

/** Two or three slots to land, and about one more until the server sees the block confirmed. */
const DEFAULT_MS = 1_500;
const SAMPLES = 101;
/** No transaction lands later than this. A longer time means that the server or its node was down. */
const LONGEST_MS = 90_000;

/** How long this server's real orders take, from the key press until they are seen to have filled. */
export class LandingDelay {
  /** Oldest first. */
  private readonly samples: number[] = [];

  constructor(
    private readonly db: Database,
    private readonly outbox: Pick<Outbox, "updated">,
  ) {}

  async load(): Promise<void> {
    const latest = await this.db
      .selectFrom("orders")
      .select(["received_at", "settled_at"])
      .where("status", "=", "filled")
      .where("action", "in", ["buy", "sell"])
      .where("route", "!=", "paper")
      .orderBy("created_at", "desc")
      .limit(SAMPLES)
      .execute();
    for (const order of latest.reverse()) this.note(order);
  }

  start(): Cancel {
    return this.outbox.updated.listen((order) => {
      if (order.status === "filled" && isSwap(order) && isOnChain(order)) this.note(order);
    });
  }

  /** The median of the last `orders` real orders, or the default if there are none. */
  current(): { ms: number; orders: number } {
    const sorted = this.samples.toSorted((a, b) => a - b);
    return { ms: sorted[sorted.length >> 1] ?? DEFAULT_MS, orders: sorted.length };
  }

  private note({ received_at, settled_at }: Pick<OrdersTable, "received_at" | "settled_at">): void {
    const tookMs = Date.parse(settled_at ?? "") - Date.parse(received_at);
    if (tookMs > 0 && tookMs <= LONGEST_MS) this.samples.push(tookMs);
    if (this.samples.length > SAMPLES) this.samples.shift();
  }
}
