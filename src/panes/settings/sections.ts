import type { SectionName } from "../../../protocol/accounts/settings";
import { value } from "../../ui/value";
import type { Draft } from "./draft";

const SECTION = '[data-pane="settings"] [data-section]';
const CONTROL = 'input:not([aria-hidden], [type="radio"]:not(:checked)), button:not(:disabled), a[href]';

export const SECTION_TITLES: Record<SectionName, string> = {
  twitterFeed: "Twitter Feed Settings",
  believeTweets: "Believe Tweets Settings",
  tradingPreferences: "Trading Preferences",
  tokenFilters: "Token Filters",
  exitPreferences: "Exit Preferences",
  limits: "Limits",
  alerts: "Alerts",
  userSettings: "Theme and Notifications",
};

/** Held outside the pane, so that closing it loses nothing. */
export const drafts$ = value<Partial<Record<SectionName, Draft>>>({});

/** The title of a section that a command asked for. It takes the focus once it is on screen. */
export const wantedSection$ = value<string | null>(null);

const sections = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>(SECTION)];

function enter(section: HTMLElement | undefined): void {
  section?.scrollIntoView({ block: "nearest" });
  section?.querySelector<HTMLElement>(CONTROL)?.focus();
}

export function focusSection(title: string): void {
  enter(sections().find(({ dataset }) => dataset.section === title));
}

export function stepSection(direction: 1 | -1): void {
  const all = sections().filter((section) => section.querySelector(CONTROL));
  const at = all.findIndex((section) => section.contains(document.activeElement));
  enter(at < 0 ? all[0] : all.at((at + direction) % all.length));
}
