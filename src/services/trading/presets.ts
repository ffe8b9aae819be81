import { messageOf } from "../../../protocol/base/errors";
import type { PresetNumber } from "../../../protocol/trading/presets";
import { chosenPreset$, receiveSettings, settings$ } from "../../state/account";
import { toast } from "../../ui/toasts/toast";
import { fetchAgain, settingsQuery } from "../queries";
import { saveSettings } from "../account/settings";

/** Switches reach the server one at a time, so the last key pressed is the one that stands. */
let lastSwitch = Promise.resolve();

/** If the save fails, this tab keeps the preset: going back could make the next key spend more than was chosen. */
export function switchPreset(active: PresetNumber): void {
  chosenPreset$.set(active);
  receiveSettings(settings$.peek());
  const thisSwitch = lastSwitch.then(async () => {
    try {
      await saveSettings({ presets: { active } });
      await fetchAgain(settingsQuery.queryKey);
      if (lastSwitch === thisSwitch) chosenPreset$.set(null);
    } catch (error) {
      const description = `${messageOf(error)} It is in use in this tab only, until you reload.`;
      if (lastSwitch === thisSwitch) toast.error(`Preset ${active} was not saved`, { id: "preset", description });
    }
  });
  lastSwitch = thisSwitch;
}
