import { PRESET_NUMBERS, presetTerms } from "../../../protocol/trading/presets";
import { switchPreset } from "../../services/trading/presets";
import { notLoaded, settings$ } from "../../state/account";
import { sizesText, termsText } from "../../state/trading/preset-text";
import type { Command } from "../command";

export const presetCommands: Command[] = PRESET_NUMBERS.map((number) => ({
  id: `preset.switch.${number}`,
  title: `Switch to preset ${number}`,
  group: "Presets",
  keys: [`alt+${number}`],
  detail() {
    const settings = settings$.get();
    const terms = settings && presetTerms(settings, number, "buy");
    return terms ? `buy ${sizesText(terms)} · ${termsText(terms)}` : undefined;
  },
  when: () => settings$.get() !== null,
  unavailable: () => notLoaded("settings"),
  run: () => switchPreset(number),
}));
