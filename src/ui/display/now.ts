import { betweenKeys } from "../between-keys";
import { value } from "../value";

/** One timer for every age on screen. */
export const now$ = value(Date.now());

const tick = (): void => now$.set(Date.now());

export function startTicking(): void {
  setInterval(() => betweenKeys(tick), 1_000);
}
