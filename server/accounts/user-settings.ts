import { type SectionName, type Settings, settingsSchema } from "../../protocol/accounts/settings";
import { defaultSettings } from "../../protocol/accounts/default-settings";
import { issuesOf, type SettingsChange, withChange } from "../../protocol/accounts/settings-change";
import { describeIssues, Refusal } from "../../protocol/base/errors";
import { Signal } from "../../protocol/base/signal";
import { firstPresets, withActivePreset, withPreferencesInPreset } from "../../protocol/trading/presets";
import { SerialQueues } from "../base/queues";
import type { Database } from "../store/database";

/** Settings that were stored before there were presets get theirs from their own trading preferences. */
function readSettings(json: string): Settings {
  const stored: unknown = JSON.parse(json);
  const { tradingPreferences } = withChange(defaultSettings, stored);
  return withPreferencesInPreset(withChange({ ...defaultSettings, ...firstPresets(tradingPreferences) }, stored));
}

export class UserSettings {
  /** Carries the user's id. */
  readonly changed = new Signal<string>();
  private readonly known = new Map<string, Settings>();
  private readonly saves = new SerialQueues();

  constructor(private readonly db: Database) {}

  async of(userId: string): Promise<Settings> {
    const known = this.known.get(userId);
    if (known) return known;
    const row = await this.db.selectFrom("users").select("settings").where("id", "=", userId).executeTakeFirstOrThrow();
    const settings = this.known.get(userId) ?? readSettings(row.settings);
    this.known.set(userId, settings);
    return settings;
  }

  /** By user id, the settings of everyone who has been active since the start. */
  get loaded(): ReadonlyMap<string, Settings> {
    return this.known;
  }

  /** A change that depends on the settings is given as a function, which sees them after every earlier save. */
  change(userId: string, given: SettingsChange | ((settings: Settings) => SettingsChange)): Promise<Settings> {
    return this.saves.run(userId, async () => {
      const before = await this.of(userId);
      const change = typeof given === "function" ? given(before) : given;
      const merged = withChange(before, change);
      const names = Object.keys(change) as SectionName[];
      // Checked after the merge, since a new minimum may cross a maximum that was saved earlier.
      const issues = names.flatMap((name) =>
        issuesOf(name, merged).map(({ path, message }) => ({ path: [name, ...path], message })),
      );
      if (issues.length > 0) throw new Refusal("request.invalid", describeIssues(issues));
      // Parsing puts a list that was added to back in its usual order.
      const sections = names.map((name) => [name, settingsSchema.shape[name].parse(merged[name])]);
      const parsed = withChange(merged, Object.fromEntries(sections));
      const settings = change.tradingPreferences
        ? withPreferencesInPreset(parsed)
        : withActivePreset(parsed, parsed.presets.active);
      await this.db
        .updateTable("users")
        .set({ settings: JSON.stringify(settings) })
        .where("id", "=", userId)
        .execute();
      this.known.set(userId, settings);
      this.changed.emit(userId);
      return settings;
    });
  }
}
