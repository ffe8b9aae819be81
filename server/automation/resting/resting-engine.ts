import { type Cancel, type Clock, repeat, together } from "../../../protocol/base/clock";
import { type ErrorCode, Refusal } from "../../../protocol/base/errors";
import type { Address } from "../../../protocol/solana/address";
import type { Halts } from "../../accounts/halts";
import type { UserSettings } from "../../accounts/user-settings";
import { attempt, type Log } from "../../base/log";
import type { Outbox } from "../../execution/outbox";
import type { Prices } from "../../market/prices/prices";
import type { SwapIntent } from "../../orders/intent";
import type { OrderService } from "../../orders/order-service";
import { requirePayable } from "../../orders/partial-sale";
import { balanceOf } from "../../positions/ledger";
import type { PositionStore } from "../../positions/position-store";
import type { RestingOrdersTable } from "../../store/tables/automation";
import type { Wallets } from "../../wallets/wallets";
import type { Resting } from "./resting-order";
import type { RestingStore } from "./resting-store";

interface Parts {
  resting: RestingStore;
  orderService: OrderService;
  outbox: Outbox;
  positionStore: PositionStore;
  wallets: Wallets;
  halts: Halts;
  prices: Prices;
  settings: UserSettings;
  clock: Clock;
  log: Log;
}

const TICK_MS = 1_000;
const MOST_TRIES = 5;
/** Refusals that may well not hold a moment later. */
const PASSING: readonly ErrorCode[] = [
  "chain.unavailable",
  "coin.migrating",
  "coin.feeTooHigh",
  "coin.outOfSol",
  "order.priceMoved",
  "position.none",
];

/** Sends resting orders when their market cap is reached, and ends those that no longer can be. */
export class RestingEngine {
  private readonly open = new Map<Address, Set<Resting>>();
  /** When each order's time is up, on the monotonic clock, so that setting the date back gives it no longer. */
  private readonly deadlines = new WeakMap<Resting, number>();
  private running = false;

  constructor(private readonly parts: Parts) {}

  start(): Cancel {
    const { resting, prices, outbox, halts, clock } = this.parts;
    this.running = true;
    for (const order of resting.all()) this.follow(order);
    return together(
      resting.changed.listen((order) => this.follow(order)),
      prices.changed.listen((mint) => this.open.get(mint)?.forEach((order) => this.look(order))),
      halts.changed.listen((userId) => resting.of(userId).forEach((order) => this.look(order))),
      outbox.updated.listen((sent) => {
        const order = resting.of(sent.user_id).find(({ tries }) => tries.subject === sent.subject);
        if (!order) return;
        order.tries.note(sent);
        resting.changed.emit(order);
      }),
      // Time passes and the SOL price moves with no event of their own.
      repeat(clock, TICK_MS, () => this.open.forEach((orders) => orders.forEach((order) => this.look(order)))),
      () => (this.running = false),
    );
  }

  private follow(order: Resting): void {
    const { clock } = this.parts;
    const { mint, status, expires_at } = order.row;
    if (!this.deadlines.has(order)) this.deadlines.set(order, clock.monotonic() + Date.parse(expires_at) - clock.now());
    const orders = this.open.get(mint) ?? new Set<Resting>();
    if (status === "waiting") {
      this.open.set(mint, orders.add(order));
      order.release ??= this.parts.prices.hold(mint);
    } else {
      order.release?.();
      order.release = undefined;
      if (orders.delete(order) && orders.size === 0) this.open.delete(mint);
    }
    this.look(order);
  }

  private ending(order: Resting): [RestingOrdersTable["status"], string | null] | null {
    const { wallets, positionStore, halts, clock } = this.parts;
    const { row, tries, obstacle } = order;
    // A cancel can lose the race with the chain.
    if (tries.last?.status === "filled" && tries.unsold === 0n)
      return row.status === "filled" ? null : ["filled", null];
    if (row.status !== "waiting") return null;
    if (halts.of(row.user_id)) return ["cancelled", "Cancelled by the panic command."];
    if (tries.inFlight) return null;
    if (!wallets.get(row.wallet_id)) return ["cancelled", "Its wallet was deleted."];
    if (row.position_id && positionStore.get(row.wallet_id, row.mint).position?.id !== row.position_id)
      return ["cancelled", "Its position ended."];
    if (clock.monotonic() >= (this.deadlines.get(order) ?? Infinity)) return ["expired", obstacle];
    return tries.failures().length >= MOST_TRIES
      ? ["failed", `It failed ${MOST_TRIES} times. ${tries.last?.error ?? ""}`]
      : null;
  }

  private isDue(order: Resting): boolean {
    return (
      this.running &&
      order.row.status === "waiting" &&
      !this.ending(order) &&
      order.isReached(this.parts.resting.marketCapOf(order))
    );
  }

  private look(order: Resting): void {
    const { resting, log } = this.parts;
    const ending = this.ending(order);
    if (ending) void attempt(log, "end a resting order", resting.end(order, ...ending));
    else if (!order.sending && !order.tries.inFlight && this.isDue(order))
      void attempt(log, "send a resting order", this.send(order));
  }

  private async send(order: Resting): Promise<void> {
    const { resting, orderService, settings } = this.parts;
    const confirm = (): void => {
      if (!this.isDue(order)) throw new Refusal("order.priceMoved", "The resting order is no longer due.");
    };
    order.sending = true;
    try {
      await orderService.send({
        ...this.withinMeans(order, order.intent(await settings.of(order.row.user_id))),
        confirm,
      });
      order.obstacle = null;
    } catch (error) {
      if (this.isDue(order)) this.obstruct(order, error);
      if (!(error instanceof Refusal) || PASSING.includes(error.code)) throw error;
      if (order.row.status === "waiting") await resting.end(order, "failed", error.message);
    } finally {
      order.sending = false;
    }
  }

  /** A sale that its pool could pay for only in part waits on, and sells the rest when there is SOL for it. */
  private withinMeans({ row, tries }: Resting, intent: SwapIntent): SwapIntent {
    if (intent.side === "buy") return intent;
    const pool = this.parts.prices.peek(row.mint)?.pool;
    if (pool) requirePayable(pool, balanceOf(this.parts.positionStore.get(row.wallet_id, row.mint).position));
    return {
      ...intent,
      size: tries.unsold > 0n ? { owed: tries.unsold } : intent.size,
      automation: { ...intent.automation, planIfShort: (unsold) => ({ unsold }) },
    };
  }

  private obstruct(order: Resting, error: unknown): void {
    const cause = error instanceof Refusal ? error.message : "The server's log has the cause.";
    const obstacle = `Its market cap was reached, but it could not be sent. ${cause}`;
    if (order.obstacle === obstacle) return;
    order.obstacle = obstacle;
    this.parts.resting.changed.emit(order);
  }
}
