import { settingsOrDefaults } from "../../state/account";
import { openPalette } from "../palette/Palette";

export const ruleLineFor = (trigger: string): string =>
  `when ${trigger} buy ${settingsOrDefaults().tradingPreferences.quickBuyAmountSol} `;

/** Opens the palette on a rule with this trigger and the quick amount. */
export const writeRule = (trigger: string): void => openPalette({ text: ruleLineFor(trigger) });
