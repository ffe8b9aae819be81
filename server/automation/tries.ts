import type { OrderStatus } from "../../protocol/order";
import type { OrdersTable } from "../store/schema";

export interface Try {
  /** Counts from 0. */
  number: number;
  status: OrderStatus;
  plan: string | null;
  error: string | null;
  code: string | null;
  settledAt: string | null;
}

/**
 * The orders sent for one position or resting order. Their ids are derived, and the next is taken only once the last
 * is settled, so neither a retry nor a restart can send two for one decision.
 */
export class Tries {
  readonly all: Try[] = [];

  constructor(readonly subject: string) {}

  get nextId(): string {
    return `${this.subject}:${this.all.length}`;
  }

  get last(): Try | undefined {
    return this.all.at(-1);
  }

  get inFlight(): boolean {
    return this.last?.status === "pending";
  }

  /** Those that have failed or expired since the last fill, from number `from` on. */
  failures(from = 0): Try[] {
    const start = Math.max(from, this.all.findLastIndex(({ status }) => status === "filled") + 1);
    return this.all.slice(start).filter(({ status }) => status !== "pending");
  }

  note({ trade_id, status, plan, error, code, settled_at }: OrdersTable): void {
    const number = Number(trade_id.slice(this.subject.length + 1));
    this.all[number] = { number, status, plan, error, code, settledAt: settled_at };
  }
}
