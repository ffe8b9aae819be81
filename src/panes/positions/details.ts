import { rowStyleOf } from "../../state/row-style";
import { value } from "../../ui/value";

export const rowStyle = rowStyleOf("positions");

/** Whether every card is open, or only the one under the cursor. Null opens them all if they fit. */
const chosen$ = value<boolean | null>(null);
export const allCardsFit$ = value(true);

export const allCardsOpen = (): boolean => chosen$.get() ?? allCardsFit$.get();
export const toggleDetails = (): void => chosen$.set(!allCardsOpen());

export const SEARCH_ID = "position-search";
