import type { Protection } from "../../../protocol/trading/automation";
import { isPriceStop } from "../../../protocol/trading/levels";
import { fixed, MINUS } from "../../ui/display/format";

/** How far the price must fall to pass the nearest armed stop, such as "−18%". It is never rounded up. */
export function stopDistanceText({ levels }: Pick<Protection, "levels">): string | undefined {
  const falls = levels.flatMap(({ id, state, distancePercent }) =>
    state === "armed" && isPriceStop(id) && distancePercent !== null ? Math.max(0, -distancePercent) : [],
  );
  if (falls.length === 0) return undefined;
  const fall = Math.min(...falls);
  return `${MINUS}${fall < 10 ? fixed(Math.floor(fall * 10) / 10, 1) : Math.floor(fall)}%`;
}
