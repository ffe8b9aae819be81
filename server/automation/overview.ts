import type { Settings } from "../../protocol/accounts/settings";
import { type Cancel, together } from "../../protocol/base/clock";
import { Signal } from "../../protocol/base/signal";
import type { AutomationState } from "../../protocol/trading/automation";
import type { Halts } from "../accounts/halts";
import type { BuyLimits } from "../orders/checks/buy-limits";
import type { AutomationKind, Placement } from "./kind";

interface Parts {
  kinds: AutomationKind[];
  halts: Halts;
  limits: BuyLimits;
}

/** What a user sees of every kind of automation, with the halt and the limit that hold back buys. */
export class AutomationOverview {
  /** Carries the user's id. Price moves also change the overview, but do not fire this. */
  readonly changed = new Signal<string>();

  constructor(private readonly parts: Parts) {}

  get placements(): Placement[] {
    return this.parts.kinds.flatMap(({ placement }) => placement ?? []);
  }

  start(): Cancel {
    const { kinds, halts } = this.parts;
    const sources = [...kinds.map(({ runner }) => runner.viewChanged), halts.changed];
    return together(...sources.map((source) => source.listen((userId) => this.changed.emit(userId))));
  }

  stateOf(userId: string, settings: Settings): AutomationState {
    const { kinds, halts, limits } = this.parts;
    const today = limits.today(userId, settings);
    const onPaper = limits.today(userId, settings, true);
    const state = {
      haltedAt: halts.of(userId),
      realisedTodayLamports: today.realised.toString(),
      lossLocked: today.locked,
      paper: { realisedTodayLamports: onPaper.realised.toString(), lossLocked: onPaper.locked },
    };
    for (const kind of kinds) Object.assign(state, kind.viewOf(userId));
    return state as AutomationState;
  }
}
