import type { OrderStatus } from "../../protocol/trading/order";
import type { OrdersTable } from "../store/schema";

export interface Try {
  /** Counts from 0. */
  number: number;
  status: OrderStatus;
  plan: string | null;
  /** The tokens that the sale had to leave out, because its pool could not pay for them. */
  unsold: bigint;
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

  /** What the last sale that filled left unsold. */
  get unsold(): bigint {
    return this.all.findLast(({ status }) => status === "filled")?.unsold ?? 0n;
  }

  /** Those that have failed or expired since the last fill, from number `from` on. */
  failures(from = 0): Try[] {
    const start = Math.max(from, this.all.findLastIndex(({ status }) => status === "filled") + 1);
    return this.all.slice(start).filter(({ status }) => status !== "pending");
  }

  note({ trade_id, status, plan: stored, error, code, settled_at }: OrdersTable): void {
    const number = Number(trade_id.slice(this.subject.length + 1));
    let unsold = 0n;
    // It is stored inside the plan, and taken out again so that two tries of one sale have the same plan.
    const withoutUnsold = (key: string, value: unknown): unknown => {
      if (key !== "unsold") return value;
      unsold = BigInt(value as string);
      return undefined;
    };
    const plan = stored && JSON.stringify(JSON.parse(stored, withoutUnsold));
    this.all[number] = { number, status, plan, unsold, error, code, settledAt: settled_at };
  }
}
