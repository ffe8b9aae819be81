import { sql } from "kysely";
import { type Cancel, repeat } from "../../protocol/base/clock";
import { messageOf } from "../../protocol/base/errors";
import type { Basics } from "../base/basics";
import { DAY_MS } from "../base/durations";
import { attempt } from "../base/log";
import type { Outbox } from "../execution/outbox";
import { type BackupKind, Backups } from "../store/backups";
import type { Database } from "../store/database";
import { copyOf } from "../store/database";
import type { Disk } from "../store/disk";
import { BackupRequests } from "./backup-requests";

const LOOK_MS = 1_000;
const AFTER_START_MS = 60_000;
const RETRY_MS = 10 * 60_000;
/** Copying holds up everything else, so it waits for a moment with no order in flight, but not for ever. */
const MOST_WAIT_MS = 10 * 60_000;

interface Parts extends Pick<Basics, "clock" | "log"> {
  db: Database;
  outbox: Outbox;
  disk: Disk;
}

/** Backs up a running server's SQLite database each day, and when `mintwire backup` asks. */
export class BackupSchedule {
  /** Whether the last try failed. */
  failing = false;
  private readonly backups: Backups;
  private readonly requests: BackupRequests;
  private dueAt = Infinity;

  constructor(
    dataFolder: string,
    /** 0 turns the daily backup off. */
    readonly dailyKept: number,
    private readonly parts: Parts,
  ) {
    this.backups = new Backups(dataFolder);
    this.requests = new BackupRequests(dataFolder);
  }

  get lastAt(): number | undefined {
    return this.backups.restorable()[0]?.madeAt;
  }

  start(): Cancel {
    const { clock, log } = this.parts;
    const now = clock.now();
    const last = this.backups.list("daily").find(({ madeAt }) => madeAt <= now)?.madeAt ?? 0;
    if (this.dailyKept > 0) this.dueAt = clock.monotonic() + Math.max(AFTER_START_MS, last + DAY_MS - now);
    return repeat(clock, LOOK_MS, () => attempt(log, "look for a backup to make", this.look()));
  }

  private async look(): Promise<void> {
    const { clock, outbox } = this.parts;
    if (this.requests.waiting) this.requests.reply(await this.make("manual"));
    const lateMs = clock.monotonic() - this.dueAt;
    if (lateMs < 0 || (lateMs < MOST_WAIT_MS && outbox.pending().length > 0)) return;
    this.failing = "error" in (await this.make("daily", this.dailyKept));
    this.dueAt = clock.monotonic() + (this.failing ? RETRY_MS : DAY_MS);
  }

  private async make(kind: BackupKind, kept?: number): Promise<{ path: string } | { error: string }> {
    const { db, disk, clock, log } = this.parts;
    try {
      const size = sql<{
        bytes: number;
      }>`select page_count * page_size as bytes from pragma_page_count, pragma_page_size`;
      const { bytes = 0 } = (await size.execute(db)).rows[0] ?? {};
      if (!disk.hasRoomFor(bytes))
        throw new Error("No backup was made: it would leave too little disk space to trade.");
      const path = await this.backups.make(kind, clock.now(), copyOf(db), kept);
      log.info({ path }, "the database was backed up");
      return { path };
    } catch (error) {
      log.warn({ cause: messageOf(error) }, "could not back up the database");
      return { error: messageOf(error) };
    }
  }
}
