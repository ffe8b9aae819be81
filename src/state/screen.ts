import { SMALL_SCREEN } from "../ui/breakpoints";
import { value } from "./value";

const query = typeof matchMedia === "undefined" ? undefined : matchMedia(SMALL_SCREEN);

export const smallScreen$ = value(query?.matches ?? false);
query?.addEventListener("change", ({ matches }) => smallScreen$.set(matches));
