import { Settings as SettingsIcon } from "lucide-react";
import { type ReactNode } from "react";
import { together } from "../../../protocol/base/clock";
import type { Command } from "../../commands/command";
import { followTheme } from "../../services/account/settings";
import { focusPane } from "../../state/layout/focus";
import { openWhenLoaded } from "../../ui/dialogs/lazy-dialogs";
import type { Pane } from "../pane";
import { lazyBody } from "../shared/lazy-body";
import { drafts$, revealSection, SECTION_TITLES, stepSection } from "./sections";
import * as css from "./settings.css";

const AllSections = lazyBody(
  "settings",
  async () => (await import("./AllSections")).AllSections,
  "Loading settings...",
);

/** The pane takes the focus rather than its first field, so that Esc from a field gives the keys back. */
function Settings(): ReactNode {
  return (
    <div className={css.scroller} tabIndex={0} role="group" aria-label="All sections" data-pane-focus>
      <AllSections />
    </div>
  );
}

const step = {
  group: "Settings",
  keysOnly: true,
  worksWhileTyping: true,
  pane: "settings",
} as const;

const leadsToSection = (title: string): Pick<Command, "run" | "leadsTo"> => ({
  run: () => focusPane("settings"),
  leadsTo: () => revealSection(title),
});

const commands: Command[] = [
  {
    ...step,
    id: "settings.nextSection",
    title: "Next section",
    keys: ["pagedown"],
    hint: "next section",
    run: () => stepSection(1),
  },
  { ...step, id: "settings.previousSection", title: "Previous section", keys: ["pageup"], run: () => stepSection(-1) },
  ...Object.entries(SECTION_TITLES).map(([name, title]): Command => ({
    id: `settings.edit.${name}`,
    title: `Edit ${title}`,
    group: "Settings",
    ...leadsToSection(title),
  })),
  {
    id: "settings.alertDelivery",
    title: "Test alerts in Telegram, or allow browser notifications",
    group: "Settings",
    ...leadsToSection("Alert Delivery"),
  },
  { id: "settings.plan", title: "Show your plan", group: "Settings", ...leadsToSection("Your Plan") },
  { id: "settings.apiKeys", title: "Show or revoke API keys", group: "Settings", ...leadsToSection("API Keys") },
  {
    id: "settings.createApiKey",
    title: "Create API key",
    group: "Settings",
    run: () => openWhenLoaded(import("./api-keys/CreateApiKey").then(({ CreateApiKey }) => <CreateApiKey />)),
  },
];

export const settingsPane: Pane = {
  id: "settings",
  title: "Settings",
  key: "s",
  path: "settings",
  Icon: SettingsIcon,
  navigationOrder: 10,
  Body: Settings,
  commands,
  start: () => together(followTheme(), () => drafts$.set({})),
};
