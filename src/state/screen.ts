import { SMALL_SCREEN } from "../ui/styles/breakpoints";
import { value } from "../ui/value";

const query = typeof matchMedia === "undefined" ? undefined : matchMedia(SMALL_SCREEN);

export const smallScreen$ = value(query?.matches ?? false);
query?.addEventListener("change", ({ matches }) => smallScreen$.set(matches));

/** Traders switch tabs all the time, and catching up costs more credits than a few minutes of following. */
const AWAY_AFTER_MS = 5 * 60_000;

/** The tab has been hidden for a while. It then asks for no coins, which cost node credits. */
export const away$ = value(false);

if (typeof document !== "undefined") {
  let timer: number | undefined;
  const noteVisibility = (): void => {
    clearTimeout(timer);
    if (document.hidden) timer = window.setTimeout(() => away$.set(true), AWAY_AFTER_MS);
    else away$.set(false);
  };
  document.addEventListener("visibilitychange", noteVisibility);
  noteVisibility();
}
