import type { PaneId } from "../../ui/focus";
import { remembered } from "../remembered";
import { laptopScreen$, smallScreen$ } from "../screen";
import { value } from "../../ui/value";
import { closePane, visitors$ } from "./layout";

export const navigationOpen$ = remembered<boolean>("mintwire-navigation", false);
const portfolioOpen$ = remembered<boolean>("mintwire-portfolio", false);
export const drawerOpen$ = value(false);

export const menuIsOpen = (): boolean => (smallScreen$.get() ? drawerOpen$ : navigationOpen$).get();
export const toggleMenu = (): void => (smallScreen$.peek() ? drawerOpen$ : navigationOpen$).set(!menuIsOpen());

/** On a laptop the portfolio and a visiting pane take turns. */
const displacingPanes = (): readonly PaneId[] => (laptopScreen$.get() ? visitors$.get() : []);
export const portfolioIsOpen = (): boolean => portfolioOpen$.get() && displacingPanes().length === 0;

export function togglePortfolio(): void {
  portfolioOpen$.set(!portfolioIsOpen());
  displacingPanes().forEach(closePane);
}
