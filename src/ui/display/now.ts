import { value } from "../value";

/** One timer for every age on screen. */
export const now$ = value(Date.now());

export function startTicking(): void {
  setInterval(() => now$.set(Date.now()), 1_000);
}
