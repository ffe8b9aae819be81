import { type ReactNode, useState } from "react";
import type { Settings } from "../../../protocol/accounts/settings";
import { PRESET_NUMBERS, presetSection } from "../../../protocol/trading/presets";
import { CommandKeys } from "../../commands/controls/CommandKeys";
import { switchPreset } from "../../services/trading/presets";
import { Button } from "../../ui/controls/Button";
import { presetForm } from "./preset-form";
import * as css from "./settings.css";
import { SettingsForm } from "./SettingsForm";

/** Edits one preset at a time. It opens on the active one, and goes with a switch. */
export function PresetsSection({ settings }: { settings: Settings }): ReactNode {
  const { active } = settings.presets;
  const [choice, setChoice] = useState({ active, shown: active });
  if (choice.active !== active) setChoice({ active, shown: active });
  const { shown } = choice;
  return (
    <SettingsForm form={presetForm(presetSection(shown))} settings={settings}>
      <div className={css.presets} role="group" aria-label="Preset to edit">
        {PRESET_NUMBERS.map((number) => (
          <Button
            key={number}
            scale="small"
            aria-pressed={number === shown}
            onClick={() => setChoice({ active, shown: number })}
          >
            Preset {number}
            {number === active && " · in use"}
          </Button>
        ))}
        {shown !== active && (
          <Button look="quiet" scale="small" onClick={() => switchPreset(shown)}>
            Use it <CommandKeys id={`preset.switch.${shown}`} />
          </Button>
        )}
      </div>
    </SettingsForm>
  );
}
