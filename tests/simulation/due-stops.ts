import type { Engine } from "../../cli/wiring/engine";
import { defaultSettings } from "../../protocol/accounts/settings";
import type { Clock } from "../../protocol/base/clock";
import type { Level } from "../../protocol/trading/strategy";
import type { PositionExits } from "../../server/automation/exits/position-exits";
import { isTakeProfit } from "../../server/automation/exits/triggers";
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

  follow({ exitStore, notices, automation }: Engine, clock: Clock, tally: Tally) {
    for (const guard of exitStore.all()) this.dropReplaced(guard);
    exitStore.changed.listen((guard) => this.dropReplaced(guard));
    notices.listen(({ id, userId }) => {
      const guard = exitStore.all().find(({ tries }) => id === `obstacle:${tries.nextId}`);
      if (!guard) return;
      const shown = automation
        .stateOf(userId, defaultSettings)
        .protections.find(({ positionId }) => positionId === guard.id);
      for (const level of shown!.levels.filter(({ id, state }) => state === "due" && !isTakeProfit(id))) {
        const stop = { positionId: guard.id, level, at: new Date(clock.now()).toISOString(), written: false };
        this.seen.push(stop);
        clock.after(WRITTEN_WITHIN_MS, () => (stop.written = true));
        tally("obstructed stop");
      }
    });
  }

  /** The user's new setting for a level takes the old one's place. */
  private dropReplaced(guard: PositionExits) {
    const isReplaced = ({ id, trigger, sellPercent }: Level) =>
      guard.plan().levels.some((now) => now.id === id && (now.trigger !== trigger || now.sellPercent !== sellPercent));
    this.seen = this.seen.filter(({ positionId, level }) => positionId !== guard.id || !isReplaced(level));
  }
}
