import type { SectionName } from "../../../protocol/accounts/settings";
import { value } from "../../ui/value";
import type { Draft } from "./draft";

const SECTION = '[data-pane="settings"] [data-section]';
const CONTROL = 'input:not([aria-hidden], [type="radio"]:not(:checked)), button:not(:disabled), a[href]';

type Titled = Exclude<SectionName, "hidden" | `preset${string}`>;

export const SECTION_TITLES: Record<Titled, string> = {
  twitterFeed: "Twitter Feed Settings",
  believeTweets: "Believe Tweets Settings",
  tradingPreferences: "Trading Preferences",
  tokenFilters: "Token Filters",
  feedTriage: "Tiers and Highlights",
  rules: "Rules",
  exitPreferences: "Exit Preferences",
  limits: "Limits",
  alerts: "Alerts",
  holdingAlerts: "Alerts on Holdings",
  userSettings: "Theme and Notifications",
};

/** The presets share the card of the trading preferences. */
export const titleOf = (name: SectionName): string =>
  SECTION_TITLES[name.startsWith("preset") ? "tradingPreferences" : (name as Titled)];

/** Held outside the pane, so that closing it loses nothing. */
export const drafts$ = value<Partial<Record<SectionName, Draft>>>({});

const sections = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>(SECTION)];

/** Scrolls to a section, and returns what takes the focus in it. */
function reveal(section: HTMLElement | undefined): HTMLElement | undefined {
  section?.scrollIntoView({ block: "nearest" });
  const fields = section?.querySelector("form") ?? section;
  return fields?.querySelector<HTMLElement>(CONTROL) ?? section?.closest<HTMLElement>("[data-pane-focus]") ?? undefined;
}

export const revealSection = (title: string): HTMLElement | undefined =>
  reveal(sections().find(({ dataset }) => dataset.section === title));

export function stepSection(direction: 1 | -1): void {
  const all = sections().filter((section) => section.querySelector(CONTROL));
  const at = all.findIndex((section) => section.contains(document.activeElement));
  reveal(at < 0 ? all[0] : all.at((at + direction) % all.length))?.focus();
}
