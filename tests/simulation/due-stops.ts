import type { Engine } from "../../cli/wiring/engine";
import { defaultSettings } from "../../protocol/accounts/default-settings";
import type { Clock } from "../../protocol/base/clock";
import type { Level } from "../../protocol/trading/strategy";
import { nextOrderId } from "../../server/automation/attempts";
import type { PositionExits } from "../../server/automation/exits/exit-runner";
import { isTakeProfit, slotOf } from "../../protocol/trading/levels";
import type { Tally } from "./faulty-network";

/** A server that dies before it has written a stop down knows only the price that it finds afterwards. */
const WRITTEN_WITHIN_MS = 200;

export interface DueStop {
  positionId: string;
  level: Level;
  at: string;
}

/** The stops that the user was shown as due while their sale could not be sent, over all of a server's lives. */
export class DueStops {
  private seen: (DueStop & { written: boolean })[] = [];

  kept(): DueStop[] {
    return this.seen.filter(({ written }) => written);
  }

  follow({ exits: { runner }, notices, automation }: Engine, clock: Clock, tally: Tally) {
    for (const exits of runner.all()) this.dropReplaced(exits);
    runner.changed.listen((exits) => this.dropReplaced(exits));
    notices.listen(({ id, userId }) => {
      const exits = runner.all().find((one) => id === `obstacle:${nextOrderId(one.id, one.state.attempts)}`);
      if (!exits) return;
      const shown = automation
        .stateOf(userId, defaultSettings)
        .protections.find(({ positionId }) => positionId === exits.id);
      for (const level of shown!.levels.filter(({ id, state }) => state === "due" && !isTakeProfit(id))) {
        const stop = { positionId: exits.id, level, at: new Date(clock.now()).toISOString(), written: false };
        this.seen.push(stop);
        clock.after(WRITTEN_WITHIN_MS, () => (stop.written = true));
        tally("obstructed stop");
      }
    });
  }

  /** The user's new setting for a level takes the old one's place. */
  private dropReplaced(exits: PositionExits) {
    const isReplaced = ({ id, trigger, sellPercent }: Level) => {
      const inSlot = exits.state.config.levels.filter((now) => slotOf(now.id) === slotOf(id));
      const isKept = inSlot.some((now) => now.id === id && now.trigger === trigger && now.sellPercent === sellPercent);
      return !isKept && (inSlot.length > 0 || id === "breakeven");
    };
    this.seen = this.seen.filter(({ positionId, level }) => positionId !== exits.id || !isReplaced(level));
  }
}
