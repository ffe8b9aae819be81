import { settingsOrDefaults } from "../../state/account";
import { openPalette } from "../palette/Palette";

export const ruleLineFor = (trigger: string): string =>
  `when ${trigger} buy ${settingsOrDefaults().tradingPreferences.quickBuyAmountSol} `;

/** Opens the palette on a rule with this trigger and the quick amount. */
export const writeRule = (trigger: string): void => openPalette({ text: ruleLineFor(trigger) });

/** Whether someone else's handle or id can stand in a line without adding words of its own. */
export const isOneWord = (text: string): boolean => /^\w[\w.:/~-]*$/.test(text);
