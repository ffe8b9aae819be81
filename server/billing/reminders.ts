import { type Cancel, repeat } from "../../protocol/base/clock";
import type { Basics } from "../base/basics";
import { DAY_MS, MINUTE_MS } from "../base/durations";
import type { Memberships } from "./memberships";

const WARNING_MS = 3 * DAY_MS;
const WITHOUT_A_PLAN = "Buys need a current plan. Sales, exits and withdrawals always work.";

/** Warns shortly before a plan ends, and again when it has. */
export class Reminders {
  private readonly told = new Set<string>();

  constructor(private readonly parts: Pick<Basics, "clock" | "notices" | "changes"> & { memberships: Memberships }) {}

  start(): Cancel {
    return repeat(this.parts.clock, MINUTE_MS, () => this.remind());
  }

  private remind(): void {
    const { memberships, clock, notices, changes } = this.parts;
    for (const { user_id: userId, signature, covers_until } of memberships.latest()) {
      const leftMs = Date.parse(covers_until) - clock.now();
      const id = `plan:${signature}:${leftMs > 0 ? "ending" : "ended"}`;
      if (Math.abs(leftMs) > WARNING_MS || this.told.has(id)) continue;
      this.told.add(id);
      const title = leftMs > 0 ? `Your plan ends on ${covers_until.slice(0, 10)}` : "Your subscription expired";
      notices.emit({ userId, id, kind: "warning", title, body: `${WITHOUT_A_PLAN} Renew it in Settings.` });
      changes.emit({ userId, resource: "billing" });
    }
  }
}
