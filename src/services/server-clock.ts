/** Enough pongs that one of them was quick, and few enough that the two clocks cannot drift apart. */
const KEPT = 8;

/** The server's clock less the page's, by each of the latest pongs. A slow pong reads too low, never too high. */
let offsets: number[] = [];

export function noteServerClock(reading: number): void {
  offsets = [...offsets.slice(1 - KEPT), reading - performance.now()];
}

/** What the server's clock reads now. The computer's date plays no part, so it may be wrong. */
export function serverClock(): number | undefined {
  return offsets.length > 0 ? Math.round(performance.now() + Math.max(...offsets)) : undefined;
}
