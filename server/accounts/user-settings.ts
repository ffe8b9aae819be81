import { defaultSettings, type Settings } from "../../protocol/settings";
import { Signal } from "../../protocol/signal";
import { SerialQueues } from "../queues";
import type { Database } from "../store/database";

export type SettingsChange = { [Section in keyof Settings]?: Partial<Settings[Section]> };

/** Section by section, so that a field added in a later release takes its default. */
function merged(base: Settings, change: SettingsChange): Settings {
  const sections = Object.keys(base) as (keyof Settings)[];
  return Object.fromEntries(sections.map((name) => [name, { ...base[name], ...change[name] }])) as Settings;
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
    const settings = this.known.get(userId) ?? merged(defaultSettings, JSON.parse(row.settings) as SettingsChange);
    this.known.set(userId, settings);
    return settings;
  }

  change(userId: string, change: SettingsChange): Promise<Settings> {
    return this.saves.run(userId, async () => {
      const settings = merged(await this.of(userId), change);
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
