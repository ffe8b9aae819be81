export type Cancel = () => void;

export function together(...cancels: Cancel[]): Cancel {
  return () => cancels.forEach((cancel) => cancel());
}

/** Time is passed in, so that a test can run hours of trading in a moment. */
export interface Clock {
  /** The date, for what is stored or shown. The machine's owner can set it back. */
  now(): number;
  /** For ages and deadlines. It never goes back, but it must not be stored or compared with a date. */
  monotonic(): number;
  after(delayMs: number, task: () => void): Cancel;
  /** A random number from 0 up to 1 that spreads retries out. It comes with the clock so that a test can fix both. */
  jitter(): number;
}

let monotonicOrigin = 0;

export const systemClock: Clock = {
  now: () => Date.now(),
  monotonic() {
    // `performance.now` stops while the machine sleeps, so the wall clock may move the origin forward, but never back.
    const elapsed = performance.now();
    monotonicOrigin = Math.max(monotonicOrigin, Date.now() - elapsed);
    return Math.floor(monotonicOrigin + elapsed);
  },
  after(delayMs, task) {
    const timer = setTimeout(task, delayMs);
    return () => clearTimeout(timer);
  },
  jitter: () => Math.random(),
};

/** Runs a task again and again. The pause starts when a run ends, so runs never overlap. */
export function repeat(clock: Clock, pauseMs: number, task: () => void | Promise<void>): Cancel {
  let stopped = false;
  let cancelNext = clock.after(pauseMs, run);
  function schedule(): void {
    if (!stopped) cancelNext = clock.after(pauseMs, run);
  }
  function run(): void {
    let running: unknown;
    try {
      running = task();
    } finally {
      if (running instanceof Promise) void running.finally(schedule);
      else schedule();
    }
  }
  return () => {
    stopped = true;
    cancelNext();
  };
}

export function sleep(clock: Clock, delayMs: number): Promise<void> {
  return new Promise((resolve) => clock.after(delayMs, resolve));
}
