/** The first wait and the longest, in milliseconds. */
export interface BackOff {
  first: number;
  most: number;
}

const MOST_JITTER = 0.2;

/**
 * The wait before a retry, which doubles with each earlier failure. Pass `clock.jitter()` to take up to a fifth off it,
 * so that callers who failed together do not retry together. Jitter never makes a retry later.
 */
export function backOffMs({ first, most }: BackOff, earlierFailures: number, jitter = 0): number {
  return Math.ceil(Math.min(most, first * 2 ** earlierFailures) * (1 - MOST_JITTER * jitter));
}
