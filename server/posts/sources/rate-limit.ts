import type { Clock } from "../../../protocol/base/clock";
import { MINUTE_MS } from "../../base/durations";

/** X's windows are this long, and Bluesky's are shorter. A longer wait means that our own date is wrong. */
const LONGEST_WINDOW_MS = 15 * MINUTE_MS;

/** How long until a spent allowance is renewed, from a header that gives the time in Unix seconds. */
export function msUntilReset(header: unknown, clock: Clock): number {
  const leftMs = Number(header) * 1_000 - clock.now();
  // A second more, since the header is rounded up.
  return leftMs > 0 ? Math.min(leftMs, LONGEST_WINDOW_MS + 1_000) : MINUTE_MS;
}
