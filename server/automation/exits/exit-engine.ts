import { type Cancel, type Clock, together } from "../../../protocol/base/clock";
import { Refusal } from "../../../protocol/base/errors";
import { Signal } from "../../../protocol/base/signal";
import { WHOLE_BPS } from "../../../protocol/solana/money";
import type { Halts } from "../../accounts/halts";
import type { UserSettings } from "../../accounts/user-settings";
import type { Log } from "../../base/log";
import type { AccountWatcher } from "../../chain/subscriptions/account-watcher";
import type { Execution } from "../../execution/execution";
import type { Outbox } from "../../execution/outbox";
import type { Prices } from "../../market/prices/prices";
import type { OrderService } from "../../orders/order-service";
import { requirePayable } from "../../orders/partial-sale";
import { balanceOf, type OpenPosition } from "../../positions/ledger";
import type { PositionStore } from "../../positions/position-store";
import { payablePart } from "../../venues/sale-cap";
import type { Balances } from "../../wallets/balances";
import { landingOfExit } from "./exit-landing";
import type { ExitStore } from "./exit-store";
import type { PositionExits } from "./position-exits";
import { dueLevels, exitSlippage, isSameLevel, type PassedLevel, retryPauseMs, sizeOf } from "./triggers";

interface Parts {
  exitStore: ExitStore;
  positionStore: PositionStore;
  outbox: Outbox;
  execution: Pick<Execution, "hurrySales">;
  orderService: OrderService;
  halts: Halts;
  prices: Prices;
  watcher: AccountWatcher;
  balances: Balances;
  settings: UserSettings;
  clock: Clock;
  log: Log;
}

/** Either every token, for the panic command, or the shares of the levels that are due. */
type Decision = { panic: true } | { panic: false; levels: PassedLevel[] };

const LOOK_AGAIN_MS = 1_000;
/** A failed try can itself set off a look, and a node that refuses at once would then be asked without end. */
const AFTER_OBSTACLE_MS = 200;
const PANIC_REASON = "Panic: sell everything.";

class NoLongerDue extends Error {}

/** Watches every guarded position, and sells when its levels say so. */
export class ExitEngine {
  /** A sale that is due could not be sent, for a reason that it did not have before. */
  readonly obstructed = new Signal<PositionExits>();
  private running = false;

  constructor(private readonly parts: Parts) {}

  start(): Cancel {
    const { exitStore, prices, halts } = this.parts;
    this.running = true;
    for (const guard of exitStore.all()) this.look(guard);
    return together(
      prices.changed.listen((mint) => {
        for (const guard of exitStore.onMint(mint)) this.look(guard);
      }),
      // A fill changes the books first and its order next, and a decision needs both.
      exitStore.changed.listen((guard) => this.lookIn(guard, 0)),
      exitStore.ended.listen((guard) => guard.wake?.cancel()),
      halts.changed.listen((userId) => exitStore.ofUser(userId).forEach((guard) => this.look(guard))),
      () => {
        this.running = false;
        for (const guard of exitStore.all()) guard.wake?.cancel();
      },
    );
  }

  /** Tokens that arrive from outside after the panic command were never part of it. */
  isPanicked({ wallet }: PositionExits, { bought, openedAt }: OpenPosition): boolean {
    const haltedAt = this.parts.halts.of(wallet.userId);
    return haltedAt !== null && (bought > 0n || openedAt <= haltedAt);
  }

  private lookIn(guard: PositionExits, delayMs: number): void {
    const { clock } = this.parts;
    const at = clock.monotonic() + delayMs;
    if (!this.running || (guard.wake && guard.wake.at <= at)) return;
    guard.wake?.cancel();
    const wake = (): void => {
      guard.wake = undefined;
      this.look(guard);
    };
    // A timer cannot be set for more than 24 days.
    guard.wake = { at, cancel: clock.after(Math.min(delayMs, 2 ** 31 - 1), wake) };
  }

  /** One position's trouble must not keep the others on its coin from being looked at. */
  private look(guard: PositionExits): void {
    if (!this.running || guard.sending || guard.tries.inFlight) return;
    try {
      const decision = this.decide(guard);
      if (!decision) guard.obstacle = null;
      else if (this.wasJustObstructed(guard)) return;
      else if (this.isNewDecision(guard, decision) || this.hasPaused(guard)) void this.sell(guard, decision);
    } catch (error) {
      this.obstruct(guard, error);
    }
  }

  private wasJustObstructed(guard: PositionExits): boolean {
    const leftMs = AFTER_OBSTACLE_MS - (this.parts.clock.monotonic() - guard.obstructedAt);
    if (leftMs > 0) this.lookIn(guard, leftMs);
    return leftMs > 0;
  }

  /** A stop or the panic command does not sit out the pause that another level's failures have earned. */
  private isNewDecision(guard: PositionExits, decision: Decision): boolean {
    const tried = guard.tried();
    return decision.panic
      ? tried.length > 0
      : decision.levels.some((level) => !tried.some((old) => isSameLevel(level, old)));
  }

  private hasPaused(guard: PositionExits): boolean {
    const failures = guard.failures();
    const settledAt = failures.at(-1)?.settledAt;
    const leftMs = settledAt ? retryPauseMs(failures) - guard.ageOf(settledAt, this.parts.clock) : 0;
    if (leftMs > 0) this.lookIn(guard, leftMs);
    return leftMs <= 0;
  }

  private decide(guard: PositionExits): Decision | null {
    const { exitStore, positionStore, prices, watcher, outbox, clock } = this.parts;
    const { position, lastTradeSlot } = positionStore.get(guard.wallet.id, guard.mint);
    if (position?.id !== guard.id || !exitStore.has(guard)) return null;
    // A received token waits for its price, or thousands of junk tokens would all be searched for at once.
    if (this.isPanicked(guard, position))
      return position.bought > 0n || prices.peek(guard.mint)?.pool ? { panic: true } : null;

    // Noted at once, since a time limit may be set after the clock is changed.
    const heldMs = position.boughtAt === null ? 0 : guard.ageOf(position.boughtAt, clock);
    if (guard.memory.unsent) exitStore.remember(guard, guard.withoutOvertaken(position));
    const [armed, unfinished] = [guard.armed(), guard.unfinished()];
    const trails = armed.some(({ id }) => id === "trailing");
    if (guard.memory.peak !== undefined && !trails) exitStore.remember(guard, { peak: undefined });
    // What a stop was to sell has gone another way, and a later buy is none of its business.
    if (position.bought === 0n && unfinished.length > 0) exitStore.remember(guard, guard.calledOff());
    if (position.bought === 0n || armed.length + unfinished.length === 0) return null;
    if (guard.memory.boughtAt !== position.boughtAt) {
      exitStore.remember(guard, { boughtAt: position.boughtAt, peak: undefined, creatorSold: undefined });
    }

    const coin = prices.peek(guard.mint);
    // A curve that has completed, an old price, or one from before our own trade would each trigger falsely.
    if (coin?.status !== "live" || !coin.pool || watcher.isBehind(coin.pool.address, lastTradeSlot)) {
      this.lookIn(guard, LOOK_AGAIN_MS);
      return null;
    }
    const reading = guard.read(position, coin.pool, Date.parse(position.boughtAt ?? "") + heldMs);
    const trading = outbox.pendingOf(guard.wallet.id, guard.mint).some(({ action }) => action !== "close");
    if (trails && !trading) exitStore.remember(guard, { peak: guard.peakAfter(reading, position) });
    const timeLimit = armed.find(({ id }) => id === "time");
    if (timeLimit && timeLimit.trigger * 1_000 > reading.heldMs)
      this.lookIn(guard, timeLimit.trigger * 1_000 - reading.heldMs);

    const levels = dueLevels(armed, unfinished, reading);
    if (levels.length === 0 && guard.failures().length > 0)
      exitStore.remember(guard, { countFrom: guard.tries.all.length });
    if (levels.length === 0 || !trading) guard.doubtedSince = null;
    if (levels.length === 0 || (trading && this.mayBeOwnTrade(guard, position))) return null;
    exitStore.remember(guard, guard.withDue(levels, position));
    return { panic: false, levels };
  }

  /** Our own order moves the price a moment before its fill is booked. One that is lost must not hold up a stop. */
  private mayBeOwnTrade(guard: PositionExits, position: OpenPosition): boolean {
    const { balances, clock } = this.parts;
    guard.doubtedSince ??= clock.monotonic();
    const held = balances.of(guard.wallet).holding(guard.mint)?.amount;
    const doubted = clock.monotonic() - guard.doubtedSince < LOOK_AGAIN_MS || held !== balanceOf(position);
    if (doubted) this.lookIn(guard, LOOK_AGAIN_MS);
    return doubted;
  }

  private async sell(guard: PositionExits, decision: Decision): Promise<void> {
    const { orderService, settings, prices, positionStore } = this.parts;
    const { wallet, mint, tries } = guard;
    const levels = decision.panic ? [] : decision.levels;
    const namesOf = (made: Decision | null): string | undefined =>
      made?.panic ? "panic" : made?.levels.map(({ id }) => id).join();
    guard.sending = true;
    this.parts.execution.hurrySales(wallet, mint);
    try {
      const saved = await settings.of(wallet.userId);
      const { position } = positionStore.get(wallet.id, mint);
      if (!position) return;
      const coin = prices.peek(mint);
      const pool = coin?.status === "live" ? coin.pool : null;
      const held = decision.panic ? balanceOf(position) : position.bought;
      if (pool) requirePayable(pool, held);
      await orderService.send({
        userId: wallet.userId,
        walletId: wallet.id,
        mint,
        tradeId: tries.nextId,
        fingerprint: "",
        origin: decision.panic ? "panic" : "exit",
        side: "sell",
        size: decision.panic ? { share: WHOLE_BPS } : sizeOf(levels),
        slippage: exitSlippage(saved, guard.failures().length),
        landing: landingOfExit(saved, coin, pool ? payablePart(pool, held) : held),
        automation: {
          subject: guard.id,
          plan: levels,
          planIfShort: (unsold) => levels.map((level) => ({ ...level, unsold })),
          reason: decision.panic ? PANIC_REASON : levels.map(({ reason }) => reason).join(" "),
        },
        confirm: () => {
          if (!this.running || namesOf(this.decide(guard)) !== namesOf(decision)) throw new NoLongerDue();
        },
      });
      guard.obstacle = null;
    } catch (error) {
      if (error instanceof NoLongerDue) this.lookIn(guard, 0);
      else this.obstruct(guard, error);
    } finally {
      guard.sending = false;
    }
  }

  private obstruct(guard: PositionExits, error: unknown): void {
    const obstacle =
      error instanceof Refusal ? error.message : "The server could not place the sale. Its log has the cause.";
    guard.obstructedAt = this.parts.clock.monotonic();
    this.lookIn(guard, LOOK_AGAIN_MS);
    if (guard.obstacle === obstacle) return;
    if (!(error instanceof Refusal)) this.parts.log.error({ err: error }, "could not place an exit");
    guard.obstacle = obstacle;
    this.obstructed.emit(guard);
  }
}
