import { createElement } from "react";
import { logOut } from "../../services/session";
import { setTheme } from "../../services/account/settings";
import { closeOverlay } from "../../ui/dialogs/overlay";
import { type Theme, theme$ } from "../../state/theme";
import { lazyDialogs } from "../../ui/dialogs/lazy-dialogs";
import { toast } from "../../ui/toasts/toast";
import type { Command } from "../command";
import { exportKeymap } from "../keymap/export";
import { openPalette } from "../palette/Palette";

export const dialogs = lazyDialogs(() => import("../dialogs"));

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
    aliases: ["help", "keyboard shortcuts", "hotkeys"],
    group: "General",
    keys: ["?"],
    hint: "keys",
    run: () => dialogs.open(({ KeyHelp }) => createElement(KeyHelp)),
  },
  {
    id: "keymap.edit",
    title: "Edit keys",
    group: "General",
    run: () => dialogs.open(({ KeymapEditor }) => createElement(KeymapEditor)),
  },
  {
    id: "keymap.import",
    title: "Import keys from JSON",
    group: "General",
    run: () => dialogs.open(({ ImportKeymap }) => createElement(ImportKeymap, { onClose: closeOverlay })),
  },
  { id: "keymap.export", title: "Export keys as JSON", group: "General", run: exportKeymap },
  {
    id: "keymap.reset",
    title: "Reset all keys",
    group: "General",
    run: () => dialogs.open(({ ResetKeymap }) => createElement(ResetKeymap, { onClose: closeOverlay })),
  },
  {
    id: "node.budget",
    title: "Show the node's credits and budget",
    group: "General",
    run: () => dialogs.open(({ NodeBudgetDialog }) => createElement(NodeBudgetDialog)),
  },
  {
    id: "notifications.focus",
    title: "Focus notifications",
    group: "General",
    keys: ["alt+t"],
    worksWhileTyping: true,
    run: () => document.querySelector<HTMLElement>("[data-sonner-toaster]")?.focus(),
  },
  ...THEMES.map((theme): Command => ({
    id: `theme.${theme}`,
    title: `Use the ${theme} theme`,
    group: "General",
    when: () => theme$.get() !== theme,
    run: () => setTheme(theme),
  })),
  {
    id: "session.logout",
    title: "Logout",
    aliases: ["log out", "sign out", "signout", "log off"],
    group: "General",
    run: () => void logOut().catch(() => toast.error("Logout failed")),
  },
];
