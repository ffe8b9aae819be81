import { createElement } from "react";
import { toast } from "sonner";
import { logOut } from "../../services/session";
import { openOverlay } from "../../state/overlay";
import { type Theme, theme$ } from "../../state/theme";
import type { Command } from "../command";
import { KeyHelp } from "../KeyHelp";
import { openPalette } from "../palette/Palette";

const THEMES: Theme[] = ["light", "dark", "system"];

export const generalCommands: Command[] = [
  {
    id: "palette.open",
    title: "Open the command palette",
    group: "General",
    keys: ["mod+k"],
    keysOnly: true,
    worksWhileTyping: true,
    run: () => openPalette(),
  },
  {
    id: "help.open",
    title: "Show all keys",
    group: "General",
    keys: ["?"],
    hint: "keys",
    run: () => openOverlay(createElement(KeyHelp)),
  },
  {
    id: "notifications.focus",
    title: "Focus notifications",
    group: "General",
    keys: ["alt+t"],
    run: () => document.querySelector<HTMLElement>("[data-sonner-toaster]")?.focus(),
  },
  ...THEMES.map((theme): Command => ({
    id: `theme.${theme}`,
    title: `Use the ${theme} theme`,
    group: "General",
    when: () => theme$.get() !== theme,
    run: () => theme$.set(theme),
  })),
  {
    id: "session.logout",
    title: "Logout",
    group: "General",
    run: () => void logOut().catch(() => toast.error("Logout failed")),
  },
];
