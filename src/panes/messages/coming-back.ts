import type { Cancel } from "../../../protocol/base/clock";
import { readStored, store } from "../../state/storage";

const STORAGE_KEY = "mintwire-last-active";
const AWAY_MS = 5 * 60_000;
const NOTE_EVERY_MS = 5_000;
const SIGNS_OF_LIFE = ["keydown", "pointermove", "focus"];

/** Sums up what happened whenever the user comes back, whether the tab was closed, hidden or just left alone. */
export function greetOnReturn(): Cancel {
  let notedAt = -Infinity;
  let leftAt: number | undefined;
  function noteActivity(): void {
    const now = Date.now();
    if (Math.abs(now - notedAt) < NOTE_EVERY_MS) return;
    // Shared by all tabs, so that only one of them sums up.
    const lastAt = Number(readStored(STORAGE_KEY)) || notedAt;
    if (lastAt > 0 && now - lastAt > AWAY_MS) leftAt ??= lastAt;
    store(STORAGE_KEY, String((notedAt = now)));
    if (leftAt === undefined) return;
    const since = leftAt;
    leftAt = undefined;
    // After a sleep the server may not be reachable yet, so the next sign of life tries again.
    import("./show-summary").then(({ showSummary }) => showSummary(since)).catch(() => (leftAt = since));
  }
  if (!document.hidden) noteActivity();
  for (const type of SIGNS_OF_LIFE) addEventListener(type, noteActivity, { capture: true, passive: true });
  return () => SIGNS_OF_LIFE.forEach((type) => removeEventListener(type, noteActivity, { capture: true }));
}
