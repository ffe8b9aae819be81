import { SMALL_SCREEN } from "../ui/styles/breakpoints";
import { type Value, value } from "../ui/value";

function matching(media: string): Value<boolean> {
  const query = typeof matchMedia === "undefined" ? undefined : matchMedia(media);
  const matches$ = value(query?.matches ?? false);
  query?.addEventListener("change", ({ matches }) => matches$.set(matches));
  return matches$;
}

export const smallScreen$ = matching(SMALL_SCREEN);
/** Too narrow for three columns of panes, a visiting pane and the open portfolio together. */
export const laptopScreen$ = matching("(max-width: 1699px)");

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
