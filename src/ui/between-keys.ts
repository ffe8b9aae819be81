/** Keys count as being pressed for this long after the last. Nothing waits for longer. */
const PAUSE_MS = 250;
/** Work runs after the first key that comes this long after its last run, so at a typist's pace every 250 ms or so. */
const LEAST_GAP_MS = 180;

let keyAt = -Infinity;
let ranAt = -Infinity;
let timer: ReturnType<typeof setTimeout> | undefined;
const waiting = new Set<() => void>();

function runWaiting(): void {
  clearTimeout(timer);
  timer = undefined;
  ranAt = performance.now();
  const due = [...waiting];
  waiting.clear();
  for (const work of due) work();
}

export function noteKeyPress(): void {
  keyAt = performance.now();
  if (waiting.size > 0 && keyAt - ranAt >= LEAST_GAP_MS) requestAnimationFrame(() => setTimeout(runWaiting));
}

export const keysAreInUse = (): boolean => performance.now() - keyAt < PAUSE_MS;

/**
 * For redrawing many figures, which would hold up a key that came meanwhile. While keys are being pressed it waits until
 * one has just been painted, when the next is furthest off.
 */
export function betweenKeys(work: () => void): void {
  if (!keysAreInUse()) return work();
  waiting.add(work);
  timer ??= setTimeout(runWaiting, PAUSE_MS);
}
