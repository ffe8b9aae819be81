import { type Cancel, repeat, together } from "../../../protocol/base/clock";
import { Refusal } from "../../../protocol/base/errors";
import { shortAddress } from "../../../protocol/solana/address";
import { lamports } from "../../../protocol/solana/money";
import { type RestingOrder, restingOrderSchema, restingRequestSchema } from "../../../protocol/trading/automation";
import { isoTime } from "../../store/database";
import { readStored } from "../../store/read-stored";
import { RESTORED } from "../../store/restore-mark";
import type { RestingOrdersTable } from "../../store/tables/automation";
import { isInFlight } from "../attempts";
import { requireWholeLevels } from "../exits/strategies";
import type { Automation, AutomationKind, Placement } from "../kind";
import type { RunnerParts } from "../runner";
import type { UnreadableRows } from "../../store/unreadable-rows";
import { type AcceptedRequest, newRestingState, type RestingState } from "./decide-resting";
import { createRestingRunner, marketCapUsd, type RestingParts, type RestingRunner } from "./resting-runner";
import { toRestingOrder } from "./resting-view";
import type { TradedPosts } from "../../orders/traded-posts";

type Resting = Automation<RestingState>;

const TICK_MS = 1_000;
const MOST_WAITING = 100;
const ENDED_KEPT = 100;
const ENDED_SHOWN = 20;
const ENDED_SHOWN_MS = 24 * 3_600_000;

const isWaiting = ({ state }: Resting): boolean => state.row.status === "waiting";
const automationId = (userId: string, id: string): string => `resting:${userId}:${id}`;

/** Places, cancels and lists users' resting orders. */
export class RestingOrders implements AutomationKind {
  readonly runner: RestingRunner;
  readonly placement: Placement<AcceptedRequest, RestingOrder> = {
    path: "resting",
    requestSchema: restingRequestSchema,
    placedSchema: restingOrderSchema,
    place: (userId, request) => this.place(userId, request),
    list: (userId) => this.viewOf(userId).resting,
    cancel: (userId, id) => this.cancel(userId, id),
  };
  /** Oldest first. */
  private readonly byUser = new Map<string, Resting[]>();
  /** Each waiting order keeps its coin's price current. */
  private readonly priceHolds = new Map<Resting, Cancel>();

  constructor(
    private readonly parts: RestingParts & { unreadable: UnreadableRows; tradedPosts: TradedPosts },
    private readonly runnerParts: RunnerParts,
  ) {
    this.runner = createRestingRunner(parts, runnerParts);
  }

  async load(): Promise<void> {
    const recently = isoTime(this.runnerParts.clock.now() - ENDED_SHOWN_MS);
    const query = this.parts.db.selectFrom("resting_orders").selectAll().orderBy("created_at");
    const rows = await query
      .where((where) => where.or([where("status", "=", "waiting"), where("expires_at", ">", recently)]))
      .execute();
    for (const row of rows) {
      if (readStored(restingRequestSchema, row.request)) this.add(this.fromRow(row));
      else if (row.status === "waiting") await this.failUnreadable(row);
    }
    await this.runner.loadAttempts();
    for (const userId of this.byUser.keys()) this.forgetOldest(userId);
  }

  /** A waiting order may have filled since the backup, and would then trade a second time. */
  afterRestore(): Promise<void> {
    for (const order of this.runner.active()) this.runner.dispatch(order, { type: "cancelled", note: RESTORED });
    return this.runner.save();
  }

  start(): Cancel {
    const { runner } = this;
    for (const order of runner.active()) this.updatePriceHold(order);
    return together(
      runner.changed.listen((order) => {
        this.updatePriceHold(order);
        // At once, so that a filled order is never shown as waiting.
        runner.tick(order);
      }),
      runner.start(),
      this.parts.halts.changed.listen((userId) => this.of(userId).forEach((order) => runner.tick(order))),
      // Nothing signals that an order has expired, or that the SOL price has moved.
      repeat(this.runnerParts.clock, TICK_MS, () => runner.active().forEach((order) => runner.tick(order))),
    );
  }

  viewOf(userId: string): { resting: RestingOrder[] } {
    const views = this.of(userId)
      .map((order) => this.view(order))
      .reverse();
    const isOpen = ({ status }: RestingOrder): boolean => status === "waiting" || status === "sending";
    return { resting: [...views.filter(isOpen), ...views.filter((view) => !isOpen(view)).slice(0, ENDED_SHOWN)] };
  }

  /** The same request again returns the order that it placed. */
  place(userId: string, request: AcceptedRequest): Promise<RestingOrder> {
    return this.runnerParts.outbox.inTurn(`resting orders of ${userId}`, async () => {
      const { db } = this.parts;
      const stored = await db
        .selectFrom("resting_orders")
        .selectAll()
        .where("user_id", "=", userId)
        .where("id", "=", request.id)
        .executeTakeFirst();
      if (stored && stored.request !== JSON.stringify(request))
        throw new Refusal("order.conflict", "That id already belongs to a different resting order.");
      if (stored) return this.view(this.runner.get(automationId(userId, request.id)) ?? this.fromRow(stored));
      const row = await this.accept(userId, request);
      await db.insertInto("resting_orders").values(row).execute();
      // The feed may have forgotten the post by the time that the order fills.
      if (request.postId) this.parts.tradedPosts.keep(userId, request.postId);
      const order = this.fromRow(row);
      this.add(order);
      this.forgetOldest(userId);
      return this.view(order);
    });
  }

  /** A transaction that has been sent cannot be called back: the order then reads "sending" until the chain decides. */
  async cancel(userId: string, id: string): Promise<RestingOrder> {
    const order = this.of(userId).find(({ state }) => state.row.id === id);
    if (!order) throw new Refusal("order.unknown", "You have no resting order with that id.");
    if (order.state.row.status === "filled") throw new Refusal("order.conflict", "This order has already filled.");
    this.runner.dispatch(order, { type: "cancelled" });
    await this.runner.save();
    return this.view(order);
  }

  private async failUnreadable(row: RestingOrdersTable): Promise<void> {
    const { user_id: userId, wallet_id: walletId, id, symbol, mint, request } = row;
    const { db, unreadable } = this.parts;
    const note = "Its stored request could not be read.";
    const update = db.updateTable("resting_orders").set({ status: "failed", note });
    await update.where("user_id", "=", userId).where("id", "=", id).execute();
    const title = `Resting order failed: ${symbol}`;
    unreadable.report(request, { userId, walletId, id: automationId(userId, id), title, body: note, mint });
  }

  private of(userId: string): Resting[] {
    return this.byUser.get(userId) ?? [];
  }

  private view({ state, mint }: Resting): RestingOrder {
    return toRestingOrder(state, marketCapUsd(this.runnerParts.prices.peek(mint), this.parts.solPrice.usd));
  }

  private fromRow(row: RestingOrdersTable): Resting {
    const { clock } = this.runnerParts;
    const state = newRestingState(row, clock.monotonic() + Date.parse(row.expires_at) - clock.now());
    return {
      id: automationId(row.user_id, row.id),
      userId: row.user_id,
      walletId: row.wallet_id,
      mint: row.mint,
      state,
    };
  }

  private add(order: Resting): void {
    this.byUser.set(order.userId, [...this.of(order.userId), order]);
    this.runner.add(order, { ended: !isWaiting(order) });
  }

  private updatePriceHold(order: Resting): void {
    if (!isWaiting(order)) {
      this.priceHolds.get(order)?.();
      this.priceHolds.delete(order);
    } else if (!this.priceHolds.has(order)) this.priceHolds.set(order, this.runnerParts.prices.hold(order.mint));
  }

  /** Drops the oldest ended orders from memory. They stay in the database. */
  private forgetOldest(userId: string): void {
    const ended = this.of(userId).filter((order) => !isWaiting(order) && !isInFlight(order.state.attempts));
    const forgotten = new Set(ended.slice(0, -ENDED_KEPT));
    for (const order of forgotten) this.runner.remove(order);
    const kept = this.of(userId).filter((order) => !forgotten.has(order));
    this.byUser.set(userId, kept);
  }

  private async accept(userId: string, request: AcceptedRequest): Promise<RestingOrdersTable> {
    const { wallets, positionStore, solPrice, halts } = this.parts;
    const { prices, clock } = this.runnerParts;
    const wallet = wallets.require(userId, request.walletId);
    const coin = await prices.tradable(request.tokenAddress);
    const { position } = positionStore.get(wallet.id, request.tokenAddress);
    const current = marketCapUsd(coin, solPrice.usd);
    if (halts.of(userId)) throw new Refusal("limit.halted", "Buys are halted. Resume buying to place resting orders.");
    if (current === null) throw new Refusal("chain.unavailable", "The SOL price is unknown, so the market cap is too.");
    if (this.of(userId).filter(isWaiting).length >= MOST_WAITING) {
      throw new Refusal("limit.exceeded", `You already have ${MOST_WAITING} resting orders.`);
    }
    if (request.side === "sell" && !position)
      throw new Refusal("position.none", `${wallet.name} holds none of this coin.`);
    if (request.side === "buy") {
      if (lamports(request.amountLamports) === 0n)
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
      direction: request.direction ?? (request.marketCapUsd > current ? "above" : "below"),
      position_id: request.side === "sell" ? (position?.id ?? null) : null,
      status: "waiting",
      note: null,
      created_at: isoTime(clock.now()),
      expires_at: isoTime(clock.now() + request.expiresInSeconds * 1_000),
    };
  }
}
