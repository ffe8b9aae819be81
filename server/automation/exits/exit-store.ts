import { type Cancel, type Clock, together } from "../../../protocol/base/clock";
import { Refusal } from "../../../protocol/base/errors";
import { Signal } from "../../../protocol/base/signal";
import type { Address } from "../../../protocol/solana/address";
import type { Override } from "../../../protocol/trading/automation";
import type { ExitLevels } from "../../../protocol/trading/strategy";
import { attempt, type Log } from "../../base/log";
import type { OrderStore } from "../../execution/order-store";
import type { Outbox } from "../../execution/outbox";
import type { Book } from "../../positions/ledger";
import type { PositionStore } from "../../positions/position-store";
import { type Database, isoTime } from "../../store/database";
import type { OrdersTable } from "../../store/schema";
import type { Wallets } from "../../wallets/wallets";
import { PositionExits, type GuardMemory } from "./position-exits";
import { requireWholeLevels, type Strategies } from "./strategies";

interface Parts {
  db: Database;
  positionStore: PositionStore;
  orders: OrderStore;
  outbox: Outbox;
  wallets: Wallets;
  strategies: Strategies;
  clock: Clock;
  log: Log;
}

/** A rising price sets a new peak on every tick, so peaks are written together. */
const SAVE_MS = 100;

/** A guard for every open position, kept in step with the books and with the store. */
export class ExitStore {
  /** A guard has appeared, or its position, orders or levels have changed. */
  readonly changed = new Signal<PositionExits>();
  readonly ended = new Signal<PositionExits>();
  private readonly byMint = new Map<Address, Map<string, PositionExits>>();
  private readonly byId = new Map<string, PositionExits>();
  private readonly unsaved = new Set<PositionExits>();
  private cancelSave: Cancel | undefined;

  constructor(private readonly parts: Parts) {}

  async load(): Promise<void> {
    const { db, wallets, positionStore, orders } = this.parts;
    const open = wallets.all().flatMap(({ id }) => positionStore.openIn(id));
    for (const book of open) this.follow(book);
    for (const { position_id, memory } of await db.selectFrom("guards").selectAll().execute()) {
      const guard = this.byId.get(position_id);
      if (guard) guard.memory = JSON.parse(memory) as GuardMemory;
      else await db.deleteFrom("guards").where("position_id", "=", position_id).execute();
    }
    for (const order of await orders.serving([...this.byId.keys()]))
      this.byId.get(order.subject ?? "")?.tries.note(order);
    // A crash may have come between a buy's fill and the writing of the levels that it brought.
    const [earliest] = open.flatMap(({ position }) => position?.openedAt ?? []).sort();
    for (const buy of earliest === undefined ? [] : await orders.buysWithPlans(earliest)) this.adoptMissedLevelsOf(buy);
  }

  start(): Cancel {
    const { positionStore, outbox, wallets, strategies } = this.parts;
    return together(
      positionStore.changed.listen((book) => this.follow(book)),
      wallets.removed.listen(({ id }) =>
        positionStore.openIn(id).forEach((book) => this.follow({ ...book, position: null })),
      ),
      strategies.changed.listen((userId) => {
        for (const guard of this.ofUser(userId)) {
          const settled = guard.tries.all.length - Number(guard.tries.inFlight);
          if (settled > 0) this.remember(guard, { settledAtEdit: settled });
          this.changed.emit(guard);
        }
      }),
      outbox.updated.listen((order) => {
        this.byId.get(order.subject ?? "")?.tries.note(order);
        this.adoptLevelsOf(order);
        const guard = this.of(order.wallet_id ?? "", order.mint);
        // The rest of a sale that was cut short may wait for days, and must not take a later buy with it.
        if (order.action === "buy" && order.status === "filled" && guard?.tried().some(({ owed }) => owed))
          this.remember(guard, guard.calledOff());
        if (guard) this.changed.emit(guard);
      }),
      () => void this.saveNow(),
    );
  }

  all(): PositionExits[] {
    return [...this.byId.values()];
  }

  has(guard: PositionExits): boolean {
    return this.byId.get(guard.id) === guard;
  }

  of(walletId: string, mint: Address): PositionExits | undefined {
    return this.byMint.get(mint)?.get(walletId);
  }

  onMint(mint: Address): Iterable<PositionExits> {
    return this.byMint.get(mint)?.values() ?? [];
  }

  ofUser(userId: string): PositionExits[] {
    const { wallets, positionStore } = this.parts;
    return wallets
      .of(userId)
      .flatMap(({ id }) => positionStore.openIn(id).flatMap(({ mint }) => this.of(id, mint) ?? []));
  }

  remember(guard: PositionExits, change: GuardMemory): void {
    if (Object.entries(change).every(([name, value]) => guard.memory[name as keyof GuardMemory] === value)) return;
    guard.memory = { ...guard.memory, ...change };
    this.unsaved.add(guard);
    this.cancelSave ??= this.parts.clock.after(SAVE_MS, () => void this.saveNow());
  }

  async override(userId: string, positionId: string, override: Override): Promise<void> {
    const { strategies, clock } = this.parts;
    const guard = this.byId.get(positionId);
    if (guard?.wallet.userId !== userId)
      throw new Refusal("position.unknown", "You have no open position with that id.");
    if (override.source === "strategy") strategies.require(userId, override.strategyId);
    if (override.source === "levels") requireWholeLevels(override.levels);
    this.remember(guard, guard.withOverride(override, isoTime(clock.now()), false));
    this.changed.emit(guard);
    await this.save();
  }

  private follow({ walletId, mint, position }: Book): void {
    const wallet = this.parts.wallets.get(walletId);
    const old = this.of(walletId, mint);
    if (old && old.id !== position?.id) this.end(old);
    if (!position || !wallet) return;
    const guard = this.byId.get(position.id) ?? new PositionExits(position.id, wallet, mint, this.parts.strategies);
    this.byId.set(guard.id, guard);
    this.byMint.set(mint, (this.byMint.get(mint) ?? new Map<string, PositionExits>()).set(walletId, guard));
    this.changed.emit(guard);
  }

  private end(guard: PositionExits): void {
    this.byId.delete(guard.id);
    this.byMint.get(guard.mint)?.delete(guard.wallet.id);
    if (this.byMint.get(guard.mint)?.size === 0) this.byMint.delete(guard.mint);
    this.ended.emit(guard);
  }

  private adoptMissedLevelsOf(buy: OrdersTable): void {
    const guard = this.of(buy.wallet_id ?? "", buy.mint);
    const openedAt = this.parts.positionStore.get(buy.wallet_id ?? "", buy.mint).position?.openedAt ?? "";
    const settledAt = buy.settled_at ?? "";
    if (settledAt >= openedAt && settledAt > (guard?.memory.overriddenAt ?? "")) this.adoptLevelsOf(buy);
  }

  private adoptLevelsOf({ action, status, plan, wallet_id, mint, settled_at }: OrdersTable): void {
    const guard = this.of(wallet_id ?? "", mint);
    if (!guard || action !== "buy" || status !== "filled" || plan === null || settled_at === null) return;
    this.remember(
      guard,
      guard.withOverride({ source: "levels", levels: JSON.parse(plan) as ExitLevels }, settled_at, true),
    );
  }

  private saveNow(): Promise<void> {
    return attempt(this.parts.log, "save exit levels", this.save());
  }

  /** It takes a turn in the outbox, which a shutdown waits for. */
  private save(): Promise<void> {
    this.cancelSave?.();
    this.cancelSave = undefined;
    return this.parts.outbox.inTurn("guards", async () => {
      const due = [...this.unsaved].map((guard) => ({ guard, saved: guard.memory }));
      if (due.length === 0) return;
      await this.parts.db.transaction().execute(async (db) => {
        for (const { guard, saved } of due) {
          const memory = JSON.stringify(saved);
          const insert = db.insertInto("guards").values({ position_id: guard.id, memory });
          await insert.onConflict((conflict) => conflict.column("position_id").doUpdateSet({ memory })).execute();
        }
      });
      for (const { guard, saved } of due) if (guard.memory === saved) this.unsaved.delete(guard);
    });
  }
}
