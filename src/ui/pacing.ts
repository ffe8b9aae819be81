const FRAME_MS = 16;
const LONGEST_REST_MS = 100;

/**
 * Call it with a costly redraw. `next` runs a frame later, and is given the time for which the page should then rest if
 * more is pouring in: about as long as the redraw took, so that messages and keys get half of the thread.
 */
export function afterRedraw(next: (restMs: number) => void): void {
  const startedAt = performance.now();
  // A timer is late by as long as the thread was busy. Unlike a frame, it also comes in a hidden tab.
  setTimeout(() => {
    const tookMs = performance.now() - startedAt;
    next(tookMs < 2 * FRAME_MS ? 0 : Math.min(LONGEST_REST_MS, tookMs));
  }, FRAME_MS);
}
