import type { Clock } from "../../protocol/base/clock";
import { Refusal } from "../../protocol/base/errors";
import { Signal } from "../../protocol/base/signal";
import type { Address } from "../../protocol/solana/address";
import { type Lamports, lamports, type RawTokens, rawTokens, sum } from "../../protocol/solana/money";
import { SerialQueues } from "../base/queues";
import type { Fill } from "../positions/ledger";
import type { BookedFill, PositionStore } from "../positions/position-store";
import { isoTime } from "../store/database";
import { completed, type OrderDraft } from "./order-draft";
import type { OrderStore, PendingOrder, Settlement, StoredOrder } from "./order-store";
import { contextOf } from "../positions/trade-context";

interface Parts {
  store: OrderStore;
  positionStore: PositionStore;
  marketCapAt: (mint: Address, fill: Fill) => number | null;
  clock: Clock;
}

/** Stores each order before it leaves, tracks what the pending ones reserve, and books their outcomes. */
export class Outbox {
  /** An order has been refused, sent or settled. */
  readonly updated = new Signal<StoredOrder>();
  private readonly turns = new SerialQueues();
  private readonly pendingByWallet = new Map<string, Set<PendingOrder>>();

  constructor(private readonly parts: Parts) {}

  async load(): Promise<void> {
    for (const order of await this.parts.store.pending()) this.track(order);
  }

  /** The wallet's lock. Whatever checks a wallet's funds or changes its positions runs under it, one task at a time. */
  inTurn<Result>(walletId: string, task: () => Promise<Result>): Promise<Result> {
    return this.turns.run(walletId, task);
  }

  idle(): Promise<void> {
    return this.turns.idle();
  }

  pending(): PendingOrder[] {
    return [...this.pendingByWallet.values()].flatMap((orders) => [...orders]);
  }

  pendingOf(walletId: string, mint?: Address): PendingOrder[] {
    return [...(this.pendingByWallet.get(walletId) ?? [])].filter((order) => mint === undefined || order.mint === mint);
  }

  isPending(order: PendingOrder): boolean {
    return this.pendingByWallet.get(order.wallet_id)?.has(order) ?? false;
  }

  reservedLamports(walletId: string): Lamports {
    return lamports(sum(this.pendingOf(walletId).map((order) => BigInt(order.reserved_lamports))));
  }

  reservedTokens(walletId: string, mint: Address): RawTokens {
    const sales = this.pendingOf(walletId, mint).filter(({ action }) => action === "sell");
    return rawTokens(sum(sales.map((order) => BigInt(order.amount_in ?? 0))));
  }

  /**
   * Stores the order, and only then calls `send`. Call it under the wallet's lock. A repeated id sends nothing and
   * resolves with the original order. Resolves with undefined if another order has the same signature.
   */
  async add(order: PendingOrder, send: () => Promise<void> | undefined): Promise<StoredOrder | undefined> {
    if (!(await this.parts.store.insert(order))) return this.original(order);
    this.track(order);
    await send();
    this.updated.emit(order);
    return order;
  }

  /** A refusal is stored too, so that a repeat of the order cannot be accepted later by surprise. */
  async refuse(draft: OrderDraft, { message, code }: Refusal): Promise<StoredOrder> {
    const now = isoTime(this.parts.clock.now());
    const order = { ...completed(draft, "refused", now), error: message, code, settled_at: now };
    // Storing refusals would use up the disk space that is kept for exits.
    if (code === "store.full" || !(await this.parts.store.insert(order))) return (await this.original(draft)) ?? order;
    this.updated.emit(order);
    return order;
  }

  settle(order: PendingOrder, outcome: Omit<Settlement, "settled_at">, fill?: Fill): Promise<void> {
    const { store, positionStore, marketCapAt, clock } = this.parts;
    return this.inTurn(order.wallet_id, async () => {
      const marketCap = fill && marketCapAt(order.mint, fill);
      const settlement = {
        ...outcome,
        settled_at: isoTime(clock.now()),
        market_cap_usd: marketCap?.toString() ?? null,
      };
      const release = (): void => void this.pendingByWallet.get(order.wallet_id)?.delete(order);
      let booked: BookedFill | undefined;
      if (fill) {
        const context = contextOf({ ...order, ...settlement });
        booked = await positionStore.append(
          order.wallet_id,
          order.mint,
          { ...fill, context },
          {
            alongside: (db) => store.settle(order, settlement, db),
            onStored: release,
          },
        );
      } else {
        await store.settle(order, settlement);
        release();
      }
      this.updated.emit({ ...order, ...settlement, fill: booked });
    });
  }

  private track(order: PendingOrder): void {
    const orders = this.pendingByWallet.get(order.wallet_id) ?? new Set<PendingOrder>();
    this.pendingByWallet.set(order.wallet_id, orders.add(order));
  }

  private async original({ user_id, trade_id, fingerprint }: OrderDraft): Promise<StoredOrder | undefined> {
    const original = await this.parts.store.find(user_id, trade_id);
    if (original && original.fingerprint !== fingerprint) {
      throw new Refusal("order.conflict", "That tradeId already belongs to a different order.");
    }
    return original;
  }
}
