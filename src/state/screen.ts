import { value } from "./value";

/** Below this width the terminal shows one pane at a time. */
export const SMALL_SCREEN = "(max-width: 860px)";

const query = typeof matchMedia === "undefined" ? undefined : matchMedia(SMALL_SCREEN);

export const smallScreen$ = value(query?.matches ?? false);
query?.addEventListener("change", ({ matches }) => smallScreen$.set(matches));
