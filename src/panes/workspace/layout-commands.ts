import { createElement } from "react";
import { layoutFault$, storeLayouts } from "../../services/account/layout-store";
import { activeLayout, canArrange, editLayouts, layoutNames, layouts$, switchLayout } from "../../state/layout/layout";
import { changed, withoutDraft, withPresets } from "../../state/layout/saved-layouts";
import { toggleMenu, togglePortfolio } from "../../state/layout/sidebars";
import type { Command } from "../../commands/command";
import { closeThen } from "../../commands/palette/session";
import { lazyDialogs } from "../../ui/dialogs/lazy-dialogs";

export const dialogs = lazyDialogs(() => import("./dialogs"));

const activeName = (): string => activeLayout().name;
const shared = { group: "Layouts", when: canArrange } as const;

function confirm(title: string, text: string, action: string, deed: () => void): void {
  dialogs.open(({ Confirm }) => createElement(Confirm, { title, action, onConfirm: () => closeThen(deed) }, text));
}

const switchCommands = Array.from({ length: 9 }, (_, index): Command => ({
  id: `layout.switch.${index + 1}`,
  title: `Switch to layout ${index + 1}`,
  group: "Layouts",
  keys: [`v ${index + 1}`],
  get hint() {
    return layoutNames()[index];
  },
  detail: () => layoutNames()[index],
  when: () => canArrange() && index < layoutNames().length,
  unavailable: () => (canArrange() ? `You have no layout ${index + 1}.` : "This screen shows one pane at a time."),
  run: () => switchLayout(index),
}));

export const layoutCommands: Command[] = [
  ...switchCommands,
  {
    ...shared,
    id: "layout.save",
    title: "Save layout…",
    keys: ["v s"],
    hint: "save",
    run: () => dialogs.open(({ NameDialog }) => createElement(NameDialog, { use: "save" })),
  },
  {
    ...shared,
    id: "layout.rename",
    title: "Rename layout…",
    keys: ["v n"],
    hint: "rename",
    detail: activeName,
    run: () => dialogs.open(({ NameDialog }) => createElement(NameDialog, { use: "rename" })),
  },
  {
    ...shared,
    id: "layout.reset",
    title: "Reset layout to how it was saved",
    keys: ["v 0"],
    hint: "reset",
    detail: activeName,
    when: () => canArrange() && activeLayout().draft !== undefined,
    run: () => editLayouts(changed(layouts$.peek(), activeName(), withoutDraft)),
  },
  {
    ...shared,
    id: "layout.delete",
    title: "Delete layout…",
    detail: activeName,
    when: () => canArrange() && layoutNames().length > 1,
    run() {
      const doomed = activeName();
      confirm("Delete layout", `Delete the layout ${doomed}? This cannot be undone.`, "Delete", () =>
        editLayouts(layouts$.peek().filter(({ name }) => name !== doomed)),
      );
    },
  },
  {
    ...shared,
    id: "layout.restorePresets",
    title: "Restore the preset layouts…",
    run: () =>
      confirm(
        "Restore the presets",
        "Laptop, 1440p and Ultrawide go back to how they came. Your other layouts stay.",
        "Restore",
        () => editLayouts(withPresets(layouts$.peek())),
      ),
  },
  {
    ...shared,
    id: "layout.replaceDamaged",
    title: "Replace the damaged layouts…",
    when: () => layoutFault$.get() === "damaged",
    run: () =>
      confirm(
        "Replace the damaged layouts",
        "The layouts in this tab will be stored in their place. This cannot be undone.",
        "Replace",
        () => void storeLayouts(),
      ),
  },
  {
    id: "layout.navigation",
    title: "Open or close the navigation",
    group: "Layouts",
    keys: ["v m"],
    hint: "navigation",
    run: toggleMenu,
  },
  {
    ...shared,
    id: "layout.portfolio",
    title: "Open or close the portfolio",
    keys: ["v p"],
    hint: "portfolio",
    run: togglePortfolio,
  },
];
