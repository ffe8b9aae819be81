import { type Cancel, repeat } from "../../protocol/clock";
import type { Users } from "../accounts/users";
import { attempt } from "../log";
import type { Basics } from "../services";

/** Something that is supposed to keep talking. */
export interface Lifeline {
  name: string;
  /** Why it is down and what that costs, or null while it is up. */
  trouble: string | null;
  /** A shorter break is only a reconnection. */
  graceMs: number;
  audience: "everyone" | "operators" | "others";
}

interface Outage {
  since: number;
  /** Null until the grace has run out. */
  told: string[] | null;
}

const CHECK_MS = 5_000;

/** Tells users once when a feed dies, and once when it is back. */
export class OutageWatch {
  private readonly outages = new Map<string, Outage>();

  constructor(
    private readonly parts: Pick<Basics, "notices" | "clock" | "log"> & { users: Users },
    private readonly lifelines: () => Lifeline[],
  ) {}

  start(): Cancel {
    const { clock, log } = this.parts;
    return repeat(clock, CHECK_MS, () => attempt(log, "check the feeds", this.check()));
  }

  private async check(): Promise<void> {
    for (const lifeline of this.lifelines()) {
      if (lifeline.trouble === null) this.noteUp(lifeline.name);
      else await this.noteDown(lifeline, lifeline.trouble);
    }
  }

  private async noteDown({ name, graceMs, audience }: Lifeline, body: string): Promise<void> {
    const { notices, clock } = this.parts;
    const outage = this.outages.get(name) ?? { since: clock.now(), told: null };
    this.outages.set(name, outage);
    if (outage.told || clock.now() - outage.since < graceMs) return;
    outage.told = await this.idsOf(audience);
    for (const userId of outage.told)
      notices.emit({ userId, id: `down:${name}:${outage.since}`, kind: "warning", title: `${name} is down`, body });
  }

  private noteUp(name: string): void {
    const { notices, clock } = this.parts;
    const outage = this.outages.get(name);
    if (!outage) return;
    this.outages.delete(name);
    const body = `It was away for about ${Math.max(1, Math.round((clock.now() - outage.since) / 60_000))} min.`;
    for (const userId of outage.told ?? [])
      notices.emit({ userId, id: `back:${name}:${outage.since}`, kind: "recovery", title: `${name} is back`, body });
  }

  private async idsOf(audience: Lifeline["audience"]): Promise<string[]> {
    const [everyone, operators] = await Promise.all([this.parts.users.allIds(), this.parts.users.operatorIds()]);
    return { everyone, operators, others: everyone.filter((id) => !operators.includes(id)) }[audience];
  }
}
