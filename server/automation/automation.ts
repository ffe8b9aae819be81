import type { Settings } from "../../protocol/accounts/settings";
import { type Cancel, type Clock, together } from "../../protocol/base/clock";
import { Signal } from "../../protocol/base/signal";
import type { AutomationState } from "../../protocol/trading/automation";
import type { Halts } from "../accounts/halts";
import type { Prices } from "../market/prices/prices";
import type { BuyLimits } from "../orders/checks/buy-limits";
import type { PositionStore } from "../positions/position-store";
import type { Balances } from "../wallets/balances";
import type { ExitEngine } from "./exits/exit-engine";
import type { ExitStore } from "./exits/exit-store";
import { toProtection } from "./exits/protection-view";
import type { RestingStore } from "./resting/resting-store";

interface Parts {
  exitStore: ExitStore;
  exits: ExitEngine;
  resting: RestingStore;
  halts: Halts;
  limits: BuyLimits;
  positionStore: PositionStore;
  balances: Balances;
  prices: Prices;
  clock: Clock;
}

/** Everything that acts in one user's name, as that user sees it. */
export class Automation {
  /** Carries the user's id. Prices change it too, without a signal of their own. */
  readonly changed = new Signal<string>();

  constructor(private readonly parts: Parts) {}

  start(): Cancel {
    const { exitStore, exits, resting, halts } = this.parts;
    return together(
      ...[exitStore.changed, exitStore.ended, exits.obstructed].map((signal) =>
        signal.listen(({ wallet }) => this.changed.emit(wallet.userId)),
      ),
      resting.changed.listen(({ row }) => this.changed.emit(row.user_id)),
      halts.changed.listen((userId) => this.changed.emit(userId)),
    );
  }

  stateOf(userId: string, settings: Settings): AutomationState {
    const { exitStore, exits, resting, halts, limits, positionStore, balances, prices, clock } = this.parts;
    const today = limits.today(userId, settings);
    const protections = exitStore.ofUser(userId).flatMap((guard) => {
      const { position } = positionStore.get(guard.wallet.id, guard.mint);
      // A received token that nobody has asked about is folded away.
      if (!position || (position.bought === 0n && !prices.peek(guard.mint))) return [];
      const frozen = balances.of(guard.wallet).holding(guard.mint)?.frozen ?? false;
      return toProtection(guard, {
        position,
        frozen,
        coin: prices.peek(guard.mint),
        panicked: exits.isPanicked(guard, position),
        now: clock.now(),
      });
    });
    return {
      protections,
      resting: resting.viewsOf(userId),
      haltedAt: halts.of(userId),
      realisedTodayLamports: today.realised.toString(),
      lossLocked: today.locked,
    };
  }
}
