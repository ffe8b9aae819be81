import type { Clock } from "../../../protocol/base/clock";
import { Refusal } from "../../../protocol/base/errors";
import { Signal } from "../../../protocol/base/signal";
import { shortAddress } from "../../../protocol/solana/address";
import type { RestingOrder } from "../../../protocol/trading/automation";
import type { Halts } from "../../accounts/halts";
import type { SolPrice } from "../../chain/sol-price";
import type { OrderStore } from "../../execution/order-store";
import type { Outbox } from "../../execution/outbox";
import type { Prices } from "../../market/prices/prices";
import type { PositionStore } from "../../positions/position-store";
import { type Database, isoTime } from "../../store/database";
import type { RestingOrdersTable } from "../../store/tables/automation";
import type { Wallets } from "../../wallets/wallets";
import { requireWholeLevels } from "../exits/strategies";
import { type AcceptedRequest, marketCapUsd, Resting } from "./resting-order";

interface Parts {
  db: Database;
  orders: OrderStore;
  outbox: Outbox;
  positionStore: PositionStore;
  wallets: Wallets;
  halts: Halts;
  prices: Prices;
  solPrice: SolPrice;
  clock: Clock;
}

const MOST_WAITING = 100;
const ENDED_SHOWN = 20;
const ENDED_SHOWN_MS = 24 * 3_600_000;

/** Users' resting orders: placing, ending and listing them. */
export class RestingStore {
  readonly changed = new Signal<Resting>();
  private readonly byUser = new Map<string, Resting[]>();

  constructor(private readonly parts: Parts) {}

  async load(): Promise<void> {
    const { db, orders, clock } = this.parts;
    const recently = isoTime(clock.now() - ENDED_SHOWN_MS);
    const query = db.selectFrom("resting_orders").selectAll().orderBy("created_at");
    const rows = await query
      .where((where) => where.or([where("status", "=", "waiting"), where("expires_at", ">", recently)]))
      .execute();
    const bySubject = new Map(rows.map((row) => new Resting(row)).map((order) => [order.tries.subject, order]));
    for (const order of await orders.serving([...bySubject.keys()]))
      bySubject.get(order.subject ?? "")?.tries.note(order);
    for (const order of bySubject.values()) this.keep(order);
  }

  all(): Resting[] {
    return [...this.byUser.values()].flat();
  }

  of(userId: string): Resting[] {
    return this.byUser.get(userId) ?? [];
  }

  marketCapOf({ row }: Resting): number | null {
    return marketCapUsd(this.parts.prices.peek(row.mint), this.parts.solPrice.usd);
  }

  viewsOf(userId: string): RestingOrder[] {
    const views = this.of(userId)
      .map((order) => order.view(this.marketCapOf(order)))
      .reverse();
    const isOpen = ({ status }: RestingOrder): boolean => status === "waiting" || status === "sending";
    return [...views.filter(isOpen), ...views.filter((view) => !isOpen(view)).slice(0, ENDED_SHOWN)];
  }

  place(userId: string, request: AcceptedRequest): Promise<RestingOrder> {
    return this.parts.outbox.inTurn(`resting orders of ${userId}`, async () => {
      const { db } = this.parts;
      const stored = await db
        .selectFrom("resting_orders")
        .selectAll()
        .where("user_id", "=", userId)
        .where("id", "=", request.id)
        .executeTakeFirst();
      if (stored && stored.request !== JSON.stringify(request))
        throw new Refusal("order.conflict", "That id already belongs to a different resting order.");
      const order =
        this.of(userId).find(({ row }) => row.id === request.id) ??
        new Resting(stored ?? (await this.accept(userId, request)));
      if (!stored) {
        await db.insertInto("resting_orders").values(order.row).execute();
        this.keep(order);
        this.changed.emit(order);
      }
      return order.view(this.marketCapOf(order));
    });
  }

  /** A transaction that has been sent cannot be called back: the order then reads "sending" until the chain decides. */
  async cancel(userId: string, id: string): Promise<RestingOrder> {
    const order = this.of(userId).find(({ row }) => row.id === id);
    if (!order) throw new Refusal("order.unknown", "You have no resting order with that id.");
    if (order.row.status === "filled") throw new Refusal("order.conflict", "This order has already filled.");
    if (order.row.status === "waiting") await this.end(order, "cancelled", null);
    return order.view(null);
  }

  /** It holds from this instant, before it is written. */
  async end(order: Resting, status: RestingOrdersTable["status"], note: string | null): Promise<void> {
    const { db, outbox } = this.parts;
    const { user_id, id } = (order.row = { ...order.row, status, note });
    this.changed.emit(order);
    const update = db
      .updateTable("resting_orders")
      .set({ status, note })
      .where("user_id", "=", user_id)
      .where("id", "=", id);
    await outbox.inTurn("resting orders", () => update.execute());
  }

  private keep(order: Resting): void {
    const orders = [...this.of(order.row.user_id), order];
    const ended = orders.filter(({ row, tries }) => row.status !== "waiting" && !tries.inFlight);
    const forgotten = new Set(ended.slice(0, -MOST_WAITING));
    this.byUser.set(
      order.row.user_id,
      orders.filter((kept) => !forgotten.has(kept)),
    );
  }

  private async accept(userId: string, request: AcceptedRequest): Promise<RestingOrdersTable> {
    const { wallets, positionStore, prices, solPrice, halts, clock } = this.parts;
    const wallet = wallets.require(userId, request.walletId);
    const coin = await prices.tradable(request.tokenAddress);
    const { position } = positionStore.get(wallet.id, request.tokenAddress);
    const current = marketCapUsd(coin, solPrice.usd);
    if (halts.of(userId)) throw new Refusal("limit.halted", "Buys are halted. Resume buying to place resting orders.");
    if (current === null) throw new Refusal("chain.unavailable", "The SOL price is unknown, so the market cap is too.");
    if (this.of(userId).filter(({ row }) => row.status === "waiting").length >= MOST_WAITING) {
      throw new Refusal("limit.exceeded", `You already have ${MOST_WAITING} resting orders.`);
    }
    if (request.side === "sell" && !position)
      throw new Refusal("position.none", `${wallet.name} holds none of this coin.`);
    if (request.side === "buy") {
      if (BigInt(request.amountLamports) === 0n)
        throw new Refusal("order.tooSmall", "That amount is too small to buy anything.");
      if (coin.mint.canFreeze)
        throw new Refusal("coin.freezable", "This coin's issuer can freeze holdings, so it is bought only by hand.");
      requireWholeLevels(request.exits ?? {});
    }
    return {
      user_id: userId,
      id: request.id,
      wallet_id: wallet.id,
      mint: request.tokenAddress,
      symbol: coin.mint.label?.symbol || shortAddress(request.tokenAddress),
      request: JSON.stringify(request),
      direction: request.marketCapUsd > current ? "above" : "below",
      position_id: request.side === "sell" ? (position?.id ?? null) : null,
      status: "waiting",
      note: null,
      created_at: isoTime(clock.now()),
      expires_at: isoTime(clock.now() + request.expiresInSeconds * 1_000),
    };
  }
}
