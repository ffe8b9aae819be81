import { DAY_MS, HOUR_MS } from "../../base/durations";
import { type Database, isoTime } from "../../store/database";

/** The credits spent in one hour, and for how much of it the server ran. */
export interface HourOfUse {
  startMs: number;
  credits: number;
  ranMs: number;
}

const KEPT_MS = 32 * DAY_MS;

/** The node credits that this installation has used, by the hour, for the last month. */
export class NodeUsage {
  private readonly hours = new Map<number, HourOfUse>();
  private readonly unsaved = new Set<HourOfUse>();

  constructor(private readonly db: Database) {}

  async load(): Promise<void> {
    for (const { hour, credits, seconds } of await this.db.selectFrom("node_usage").selectAll().execute()) {
      const startMs = Date.parse(hour);
      this.hours.set(startMs, { startMs, credits, ranMs: seconds * 1_000 });
    }
  }

  add(now: number, credits: number, ranMs: number): void {
    const startMs = now - (now % HOUR_MS);
    const hour = this.hours.get(startMs) ?? { startMs, credits: 0, ranMs: 0 };
    hour.credits += credits;
    hour.ranMs += ranMs;
    this.hours.set(startMs, hour);
    this.unsaved.add(hour);
  }

  /** Oldest first. */
  since(time: number): HourOfUse[] {
    return [...this.hours.values()].filter(({ startMs }) => startMs >= time).sort((a, b) => a.startMs - b.startMs);
  }

  async save(now: number): Promise<void> {
    for (const hour of [...this.unsaved]) {
      const counts = { credits: Math.round(hour.credits), seconds: Math.round(hour.ranMs / 1_000) };
      await this.db
        .insertInto("node_usage")
        .values({ hour: isoTime(hour.startMs), ...counts })
        .onConflict((conflict) => conflict.column("hour").doUpdateSet(counts))
        .execute();
      this.unsaved.delete(hour);
    }
    const old = [...this.hours.keys()].filter((startMs) => startMs < now - KEPT_MS);
    if (old.length === 0) return;
    await this.db.deleteFrom("node_usage").where("hour", "in", old.map(isoTime)).execute();
    for (const startMs of old) this.hours.delete(startMs);
  }
}
