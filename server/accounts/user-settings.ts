import { createHash } from "node:crypto";
import { z } from "zod";
import { type SectionName, type Settings, settingsSchema } from "../../protocol/accounts/settings";
import { defaultSettings } from "../../protocol/accounts/default-settings";
import { issuesOf, type SettingsChange, withChange } from "../../protocol/accounts/settings-change";
import { describeIssues, Refusal } from "../../protocol/base/errors";
import { Signal } from "../../protocol/base/signal";
import { firstPresets, withActivePreset, withPreferencesInPreset } from "../../protocol/trading/presets";
import { SerialQueues } from "../base/queues";
import type { Database } from "../store/database";
import { readStored } from "../store/read-stored";
import type { UnreadableRows } from "../store/unreadable-rows";

const SECTIONS = Object.keys(settingsSchema.shape) as SectionName[];

/** A value of the wrong kind is damage. One that is out of range may have been allowed when it was saved. */
function isReadable(name: SectionName, stored: unknown): boolean {
  const { error } = settingsSchema.shape[name].safeParse(withChange(defaultSettings[name], stored));
  return !error?.issues.some(({ code }) => code === "invalid_type" || code === "invalid_value");
}

/** Settings that were stored before there were presets get theirs from their own trading preferences. */
function readSettings(json: string): { settings: Settings; lost: SectionName[] } {
  const row = readStored(z.record(z.string(), z.unknown()), json);
  const lost = SECTIONS.filter((name) => !row || !isReadable(name, row[name]));
  const stored = { ...row, ...Object.fromEntries(lost.map((name) => [name, undefined])) };
  const { tradingPreferences } = withChange(defaultSettings, stored);
  const settings = withChange({ ...defaultSettings, ...firstPresets(tradingPreferences) }, stored);
  return { settings: withPreferencesInPreset(settings), lost };
}

export class UserSettings {
  /** Carries the user's id. */
  readonly changed = new Signal<string>();
  private readonly known = new Map<string, Settings>();
  private readonly limitsLost = new Set<string>();
  private readonly saves = new SerialQueues();

  constructor(
    private readonly db: Database,
    private readonly unreadable?: UnreadableRows,
  ) {}

  /** Sections that cannot be read take their defaults, so that the user's stops still sell. */
  async of(userId: string): Promise<Settings> {
    const known = this.known.get(userId);
    if (known) return known;
    const row = await this.db.selectFrom("users").select("settings").where("id", "=", userId).executeTakeFirstOrThrow();
    return this.known.get(userId) ?? this.load(userId, row.settings);
  }

  /** True from when the user's limits could not be read until they are saved again. The default is to have none. */
  hasLostLimits(userId: string): boolean {
    return this.limitsLost.has(userId);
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
      // Saving another section must not make the default limits look like the user's own.
      const stillLost = this.limitsLost.has(userId) && !change.limits;
      await this.db
        .updateTable("users")
        .set({ settings: JSON.stringify(stillLost ? { ...settings, limits: null } : settings) })
        .where("id", "=", userId)
        .execute();
      this.known.set(userId, settings);
      if (!stillLost) this.limitsLost.delete(userId);
      this.changed.emit(userId);
      return settings;
    });
  }

  private load(userId: string, json: string): Settings {
    const { settings, lost } = readSettings(json);
    this.known.set(userId, settings);
    if (lost.length === 0) return settings;
    if (lost.includes("limits")) this.limitsLost.add(userId);
    const what = lost.length === SECTIONS.length ? "settings" : `settings for ${lost.join(", ")}`;
    const buys = this.limitsLost.has(userId) ? " Buys are refused until you set your limits again." : "";
    this.unreadable?.report(json, {
      userId,
      id: `settings:${createHash("sha256").update(json).digest("hex").slice(0, 16)}`,
      title: "Settings are back at their defaults",
      body: `Your stored ${what} could not be read. Exits still sell.${buys}`,
    });
    return settings;
  }
}
