import { remembered } from "./remembered";
import { smallScreen$ } from "./screen";

export interface RowStyle {
  /** A phone always has cards. */
  showsCards(): boolean;
  toggle(): void;
}

/** Whether a pane lists cards or a table. This browser remembers the choice. */
export function rowStyleOf(pane: string): RowStyle {
  const cards$ = remembered<boolean>(`mintwire-${pane}-cards`, false);
  return { showsCards: () => smallScreen$.get() || cards$.get(), toggle: () => cards$.set(!cards$.peek()) };
}
