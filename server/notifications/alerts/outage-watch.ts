import { type Cancel, repeat } from "../../../protocol/base/clock";
import type { Users } from "../../accounts/users";
import type { Basics } from "../../base/basics";
import { attempt } from "../../base/log";

/** A feed or node connection that should stay up. One that is no longer listed counts as up. */
export interface MonitoredService {
  name: string;
  /** In place of "… is down" and "… is back". */
  titles?: { down: string; back: string };
  /** Why it is down and what that costs, or null while it is up. */
  trouble: string | null;
  /** A shorter break is only a reconnection. */
  graceMs: number;
  audience: "everyone" | "operators" | "others";
}

type Down = MonitoredService & { trouble: string };

interface Outage {
  since: number;
  /** Identifies the outage's messages. It includes the date, so that it is unique across restarts. */
  id: string;
  backTitle: string;
  /** The users who were told of the outage. Null until the grace period has run out. */
  told: string[] | null;
}

const CHECK_MS = 5_000;

/** Tells users once when a feed dies, and once when it is back. */
export class OutageWatch {
  private readonly outages = new Map<string, Outage>();

  constructor(
    private readonly parts: Pick<Basics, "notices" | "clock" | "log"> & { users: Users },
    private readonly monitored: () => MonitoredService[],
  ) {}

  start(): Cancel {
    const { clock, log } = this.parts;
    return repeat(clock, CHECK_MS, () => attempt(log, "check the feeds", this.check()));
  }

  private async check(): Promise<void> {
    const down = this.monitored().filter((lifeline): lifeline is Down => lifeline.trouble !== null);
    for (const [name, outage] of this.outages)
      if (!down.some((lifeline) => lifeline.name === name)) this.noteUp(name, outage);
    for (const lifeline of down) await this.noteDown(lifeline);
  }

  private async noteDown({ name, titles, trouble: body, graceMs, audience }: Down): Promise<void> {
    const { notices, clock } = this.parts;
    const { down: title, back: backTitle } = titles ?? { down: `${name} is down`, back: `${name} is back` };
    const outage = this.outages.get(name) ?? {
      since: clock.monotonic(),
      id: `${name}:${clock.now()}`,
      backTitle,
      told: null,
    };
    this.outages.set(name, outage);
    if (outage.told || clock.monotonic() - outage.since < graceMs) return;
    outage.told = await this.idsOf(audience);
    for (const userId of outage.told) notices.emit({ userId, id: `down:${outage.id}`, kind: "warning", title, body });
  }

  private noteUp(name: string, { since, id, backTitle: title, told }: Outage): void {
    const { notices, clock } = this.parts;
    this.outages.delete(name);
    const body = `That lasted about ${Math.max(1, Math.round((clock.monotonic() - since) / 60_000))} min.`;
    for (const userId of told ?? []) notices.emit({ userId, id: `back:${id}`, kind: "recovery", title, body });
  }

  private async idsOf(audience: MonitoredService["audience"]): Promise<string[]> {
    const [everyone, operators] = await Promise.all([this.parts.users.allIds(), this.parts.users.operatorIds()]);
    return { everyone, operators, others: everyone.filter((id) => !operators.includes(id)) }[audience];
  }
}
