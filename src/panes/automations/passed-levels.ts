import type { Protection } from "../../../protocol/trading/automation";
import { type ExitLevels, type Level, levelsOf } from "../../../protocol/trading/strategy";

/** The levels that the position is already past, and that would therefore sell as soon as they are saved. */
export function passedLevels(levels: ExitLevels, protection: Protection, heldSeconds: number): Level[] {
  const { changePercent: change } = protection;
  return levelsOf(levels).filter(({ id, trigger }) => {
    if (protection.levels.some((level) => level.id === id && level.state === "fired")) return false;
    if (id === "time") return heldSeconds >= trigger;
    if (change === null || id === "creator" || id === "trailing") return false;
    return id === "sl" ? change <= -trigger : change >= trigger;
  });
}
