import { value } from "../../ui/value";

/** Whether every card is open, or only the one under the cursor. Null leaves it to whether they all fit. */
const chosen$ = value<boolean | null>(null);
export const allCardsFit$ = value(true);

export const allCardsOpen = (): boolean => chosen$.get() ?? allCardsFit$.get();
export const toggleDetails = (): void => chosen$.set(!allCardsOpen());
