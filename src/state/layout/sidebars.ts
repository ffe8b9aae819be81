import { remembered } from "../remembered";
import { smallScreen$ } from "../screen";
import { value } from "../../ui/value";

export const navigationOpen$ = remembered<boolean>("mintwire-navigation", false);
export const portfolioOpen$ = remembered<boolean>("mintwire-portfolio", false);
export const drawerOpen$ = value(false);

export const menuIsOpen = (): boolean => (smallScreen$.get() ? drawerOpen$ : navigationOpen$).get();
export const toggleMenu = (): void => (smallScreen$.peek() ? drawerOpen$ : navigationOpen$).set(!menuIsOpen());
export const togglePortfolio = (): void => portfolioOpen$.set(!portfolioOpen$.peek());
