import { value } from "./value";

/** What is open over the panes. "find" is the palette, looking only for coins. */
export const overlay$ = value<"palette" | "find" | "help" | null>(null);
