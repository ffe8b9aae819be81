import { type Cancel, type Clock, together } from "../../protocol/base/clock";
import { Refusal } from "../../protocol/base/errors";
import { Signal } from "../../protocol/base/signal";
import type { Notice } from "../../protocol/notifications/notice";
import type { Address } from "../../protocol/solana/address";
import type { Log } from "../base/log";
import type { Outbox } from "../execution/outbox";
import type { OrderStore } from "../execution/order-store";
import type { Prices } from "../market/prices/prices";
import type { OrderService } from "../orders/order-service";
import type { OrdersTable } from "../store/schema";
import { attemptFromRow, hasReadablePlan, isInFlight, nextOrderId, withAttempt } from "./attempts";
import { type OrderIntent, orderIn, type OrderProgress, type RunnerEvent } from "./decision";
import type { Automation, Behaviour } from "./kind";
import { StateWriter } from "./state-writer";

export interface RunnerParts {
  orderService: OrderService;
  orders: OrderStore;
  outbox: Outbox;
  prices: Prices;
  notices: Signal<Notice>;
  clock: Clock;
  log: Log;
}

/** An automation with its timers. Times are on the monotonic clock. */
interface Entry<State> extends Automation<State> {
  state: State;
  wake?: { at: number; cancel: Cancel };
  refusedAt?: number;
  /** Stored dates, each fixed on the monotonic clock when it was first asked about. */
  dates?: Map<string, number>;
}

/** The longest delay that a timer accepts: about 24 days. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

class NoLongerDue extends Error {}

/**
 * Carries out the decisions of one kind of automation. It gives orders their ids, sends them one at a time for each
 * automation, spaces their retries, and stores the state.
 */
export class Runner<State extends OrderProgress, Facts, Event, Order> {
  /** An automation was added, has ended, has news of an order, or was passed to `markChanged`. */
  readonly changed = new Signal<Automation<State>>();
  readonly removed = new Signal<Automation<State>>();
  /** Carries the id of a user whose view should be sent again. */
  readonly viewChanged = new Signal<string>();
  private readonly byId = new Map<string, Entry<State>>();
  /** Leaves out the automations that have ended. */
  private readonly byMint = new Map<Address, Set<Entry<State>>>();
  /** The automations to tick at once. They share a timer, so that their orders can share a write. */
  private dueNow: Set<Entry<State>> | undefined;
  private readonly writer: StateWriter<State>;
  private running = false;

  constructor(
    private readonly behaviour: Behaviour<State, Facts, Event, Order>,
    private readonly parts: Omit<RunnerParts, "prices"> & { prices: Pick<Prices, "changed"> },
  ) {
    this.writer = new StateWriter(behaviour.name, behaviour.storage, parts);
  }

  /**
   * Call it after adding the stored automations, so that none repeats an order from before the restart. Resolves with
   * the orders whose plans cannot be read.
   */
  async loadAttempts(): Promise<OrdersTable[]> {
    const orders = await this.parts.orders.serving([...this.byId.keys()]);
    for (const order of orders) this.recordAttempt(order);
    return orders.filter((order) => !hasReadablePlan(order, this.behaviour.planSchema));
  }

  start(): Cancel {
    const { prices, outbox } = this.parts;
    this.running = true;
    const stop = together(
      outbox.updated.listen((order) => {
        const entry = this.recordAttempt(order);
        if (entry) this.markChanged(entry);
      }),
      prices.changed.listen((mint) => this.byMint.get(mint)?.forEach((entry) => this.tick(entry))),
      () => {
        this.running = false;
        for (const entry of this.byId.values()) entry.wake?.cancel();
        this.writer.flushInBackground();
      },
    );
    for (const entry of this.all()) this.tick(entry);
    return stop;
  }

  get(id: string): Automation<State> | undefined {
    return this.byId.get(id);
  }

  all(): Automation<State>[] {
    return [...this.byId.values()];
  }

  /** The automations that have not ended, on one coin or on all. */
  active(mint?: Address): Automation<State>[] {
    return mint ? [...(this.byMint.get(mint) ?? [])] : [...this.byMint.values()].flatMap((entries) => [...entries]);
  }

  add(automation: Automation<State>, { ended = false } = {}): void {
    const { id, mint } = automation;
    this.byId.set(id, automation);
    if (!ended) this.byMint.set(mint, (this.byMint.get(mint) ?? new Set<Entry<State>>()).add(automation));
    this.markChanged(automation);
  }

  remove(automation: Automation<State>): void {
    this.byId.get(automation.id)?.wake?.cancel();
    this.byId.delete(automation.id);
    this.deactivate(automation);
    this.viewChanged.emit(automation.userId);
    this.removed.emit(automation);
  }

  /** Gives an automation an event of its own kind, and carries out the decision. */
  dispatch(automation: Automation<State>, event: Event): void {
    this.sendIfAllowed(automation, this.apply(automation, event));
  }

  /** What a decision would be told now. */
  factsOf(automation: Automation<State>): Facts {
    return this.behaviour.observe(automation);
  }

  /** Never throws, so that one automation's error cannot keep a tick from the others on its coin. */
  tick(automation: Automation<State>): void {
    if (!this.isLive(automation)) return;
    try {
      this.sendIfAllowed(
        automation,
        this.apply(automation, { type: "tick", facts: this.behaviour.observe(automation) }),
      );
    } catch (error) {
      this.refuse(automation, error, true);
    }
  }

  /** The tick waits for a timer, because a fill updates its position first and its order next, and a tick needs both. */
  markChanged(automation: Automation<State>): void {
    this.viewChanged.emit(automation.userId);
    this.changed.emit(automation);
    this.wakeIn(automation, 0);
  }

  /** Resolves once every change so far is in the database. */
  save(): Promise<void> {
    return this.writer.flush();
  }

  /** How long ago a stored date was, even if the machine's clock has been set back since it was first asked about. */
  msSince(entry: Entry<State>, date: string): number {
    const { clock } = this.parts;
    const dates = (entry.dates ??= new Map<string, number>());
    const moment = dates.get(date) ?? clock.monotonic() - Math.max(0, clock.now() - Date.parse(date));
    dates.set(date, moment);
    return clock.monotonic() - moment;
  }

  /** The time until the automation's next timed tick, if one is set. */
  msUntilWake({ wake }: Entry<State>): number | undefined {
    return wake && wake.at - this.parts.clock.monotonic();
  }

  private isLive(entry: Entry<State>): boolean {
    return this.running && this.byId.get(entry.id) === entry;
  }

  private deactivate(entry: Entry<State>): void {
    const entries = this.byMint.get(entry.mint);
    if (entries?.delete(entry) && entries.size === 0) this.byMint.delete(entry.mint);
  }

  private recordAttempt(order: OrdersTable): Entry<State> | undefined {
    const entry = this.byId.get(order.subject ?? "");
    if (!entry) return undefined;
    const attempt = attemptFromRow(order, this.behaviour.planSchema);
    entry.state = { ...entry.state, attempts: withAttempt(entry.state.attempts, attempt) };
    return entry;
  }

  /** Keeps the decision's state and carries out its intents, except for an order, which it returns. */
  private apply(entry: Entry<State>, event: RunnerEvent<Facts> | Event): OrderIntent<Order> | undefined {
    const before = entry.state;
    const decision = this.behaviour.decide(before, event);
    entry.state = decision.state;
    this.writer.noteChange(entry, before);
    if (entry.state.obstacle !== before.obstacle) this.viewChanged.emit(entry.userId);
    for (const intent of decision.intents) {
      if (intent.type === "wake") this.wakeIn(entry, intent.inMs);
      else if (intent.type === "warn") this.warn(entry, intent.message);
      else if (intent.type === "end") {
        this.deactivate(entry);
        this.markChanged(entry);
      }
    }
    return orderIn(decision);
  }

  private warn(entry: Entry<State>, body: string): void {
    const { userId, walletId, mint } = entry;
    this.parts.notices.emit({ userId, walletId, kind: "warning", ...this.behaviour.warningOf(entry), body, mint });
  }

  private wakeIn(entry: Entry<State>, delayMs: number): void {
    const { clock } = this.parts;
    const at = clock.monotonic() + delayMs;
    if (!this.isLive(entry) || (entry.wake && entry.wake.at <= at)) return;
    entry.wake?.cancel();
    const cancel =
      delayMs > 0 ? clock.after(Math.min(delayMs, LONGEST_TIMER_MS), () => this.wake(entry)) : this.wakeSoon(entry);
    entry.wake = { at, cancel };
  }

  private wakeSoon(entry: Entry<State>): Cancel {
    const due = (this.dueNow ??= this.nextDue());
    due.add(entry);
    return () => due.delete(entry);
  }

  /** An empty set with its timer. A tick that asks for another tick starts a new one. */
  private nextDue(): Set<Entry<State>> {
    const due = new Set<Entry<State>>();
    this.parts.clock.after(0, () => {
      this.dueNow = undefined;
      for (const entry of due) this.wake(entry);
    });
    return due;
  }

  private wake(entry: Entry<State>): void {
    entry.wake = undefined;
    this.tick(entry);
  }

  private sendIfAllowed(entry: Entry<State>, intent: OrderIntent<Order> | undefined): void {
    if (!intent || entry.state.sending || isInFlight(entry.state.attempts)) return;
    const pauseMs = this.pauseLeftMs(entry, intent);
    if (pauseMs > 0) this.wakeIn(entry, pauseMs);
    else void this.send(entry, intent);
  }

  private pauseLeftMs(entry: Entry<State>, intent: OrderIntent<Order>): number {
    const { pauseAfterRefusalMs = 0, pauseAfterFailureMs = 0 } = intent;
    const afterRefusalMs = pauseAfterRefusalMs - (this.parts.clock.monotonic() - (entry.refusedAt ?? -Infinity));
    const settledAt = entry.state.attempts.at(-1)?.settledAt;
    if (afterRefusalMs > 0 || pauseAfterFailureMs === 0 || !settledAt) return afterRefusalMs;
    return pauseAfterFailureMs - this.msSince(entry, settledAt);
  }

  private async send(entry: Entry<State>, { key, order }: OrderIntent<Order>): Promise<void> {
    const { id, userId, walletId, mint } = entry;
    const confirm = (): void => {
      const again = this.isLive(entry) && this.apply(entry, { type: "confirm", facts: this.behaviour.observe(entry) });
      if (!again || again.key !== key) throw new NoLongerDue();
    };
    entry.state = { ...entry.state, sending: true };
    try {
      const swap = await this.behaviour.toSwap(entry, order);
      if (!swap) return;
      await this.parts.orderService.send({
        ...swap,
        userId,
        walletId,
        mint,
        tradeId: nextOrderId(id, entry.state.attempts),
        fingerprint: "",
        automation: { ...swap.automation, subject: id },
        confirm,
      });
      entry.state = { ...entry.state, obstacle: null };
    } catch (error) {
      if (error instanceof NoLongerDue) this.wakeIn(entry, 0);
      else this.refuse(entry, error, this.isStillDue(entry));
    } finally {
      entry.state = { ...entry.state, sending: false };
    }
  }

  /** Only asks: the decision's state and other intents are thrown away. */
  private isStillDue(entry: Entry<State>): boolean {
    if (!this.isLive(entry)) return false;
    try {
      const facts = this.behaviour.observe(entry);
      return orderIn(this.behaviour.decide(entry.state, { type: "confirm", facts })) !== undefined;
    } catch {
      // The next tick meets the same error, and reports it.
      return true;
    }
  }

  private refuse(entry: Entry<State>, error: unknown, stillDue: boolean): void {
    const { obstacle } = entry.state;
    const refusal = error instanceof Refusal ? { code: error.code, message: error.message } : null;
    entry.refusedAt = this.parts.clock.monotonic();
    this.apply(entry, { type: "refused", refusal, stillDue });
    // A lasting error comes back on every retry, and is logged only the first time.
    const isRepeat = obstacle !== null && entry.state.obstacle === obstacle;
    if (!refusal && !isRepeat) this.parts.log.error({ err: error }, `could not place ${this.behaviour.name}`);
  }
}
